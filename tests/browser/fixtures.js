// A real server for each test, and pages that fail the test if they throw, break the policy or load from elsewhere.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Locator} Locator */
/** @typedef {(address?: string, options?: import("@playwright/test").BrowserContextOptions) => Promise<Page>} Visit */

export const OUTFLANK = process.env.OUTFLANK ?? fileURLToPath(new URL("../../target/debug/outflank", import.meta.url));

/** A whole game that Black wins 33-31. One side has to pass before move 56. */
export const CLOSE =
  "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";

class Server {
  url = "http://127.0.0.1:0";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;
  #data;
  #analysisSeconds;
  /** More flags, for the next start. @type {string[]} */
  flags = [];

  /**
   * @param {string} data
   * @param {number} analysisSeconds
   */
  constructor(data, analysisSeconds) {
    this.#data = data;
    this.#analysisSeconds = analysisSeconds;
  }

  /** Starts on a free port the first time, and on the same one after that. @returns {Promise<void>} */
  async start() {
    const listen = this.url.replace("http://", "");
    const limits = ["--analysis-time", `${this.#analysisSeconds}`, "--rate", "1000", "--seed", "1"];
    const child = spawn(OUTFLANK, ["serve", "--listen", listen, "--data", this.#data, ...limits, ...this.flags], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#process = child;
    for await (const line of createInterface(child.stdout)) {
      this.url = line.replace("Listening on ", "");
      return;
    }
    throw new Error("the server ended without listening");
  }

  /** @returns {Promise<void>} */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }
}

/** @type {import("@playwright/test").Fixtures<{ analysisSeconds: number, server: Server, visit: Visit }, object, object, { browser: import("@playwright/test").Browser }>} */
const fixtures = {
  analysisSeconds: [0.3, { option: true }],

  server: async ({ analysisSeconds }, use) => {
    const data = await mkdtemp(join(tmpdir(), "outflank-"));
    const server = new Server(data, analysisSeconds);
    await server.start();
    await use(server);
    await server.kill();
    await rm(data, { recursive: true });
  },

  // Each visit is a browser of its own, sharing no storage with the others.
  visit: async ({ browser, server }, use) => {
    /** @type {string[]} */
    const faults = [];
    await use(async (address = "", options = {}) => {
      const page = await (await browser.newContext(options)).newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
      const isOwn = (/** @type {string} */ url) => url.replace("blob:", "").startsWith(server.url);
      page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
      await page.goto(new URL(address, server.url).href);
      return page;
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);

/** @type {(page: Page, name: string) => Locator} */
export const square = (page, name) => page.locator(`[data-square=${name}]`);

/** @type {(page: Page, name: string) => Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Plays a square as soon as it is ringed. @type {(page: Page, name: string) => Promise<void>} */
export const play = (page, name) => page.locator(`[data-square=${name}].legal`).click({ force: true });

/** @type {(page: Page, name: string) => Promise<void>} */
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  await page.getByLabel("Paste a game").fill(text);
  await button(page, "Load").click();
}

/** The file that a button saves. @type {(page: Page, name: string) => Promise<Buffer>} */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path());
}

/** A move in a list, such as "3 c3". @type {(page: Page, label: string) => Locator} */
export const listed = (page, label) =>
  page.locator("#moves button").filter({ hasText: new RegExp(`^${label.replace(" ", "")}\\??$`) });

/** Plays the moves of a game without passes. @type {(players: [Page, Page], moves: string) => Promise<void>} */
export async function playOut([black, white], moves) {
  for (const [index, move] of (moves.match(/../g) ?? []).entries()) await play(index % 2 ? white : black, move);
}

/** The disc on each square. @type {(page: Page) => Promise<string[]>} */
export const discs = (page) =>
  page.locator(".square").evaluateAll((all) => all.map((it) => it.querySelector(".disc")?.className ?? ""));

/**
 * Starts a game between two browsers, the first as Black.
 * @param {Visit} visit
 * @param {{ clock?: string, name?: string }} options
 * @returns {Promise<[Page, Page]>}
 */
export async function pair(visit, { clock = "None", name = "Second" } = {}) {
  const black = await visit();
  await black.getByLabel("A friend online").check();
  await black.getByLabel("Your name").fill("First");
  await black.getByLabel("Clock").selectOption(clock);
  await button(black, "Get a link to send").click();
  await expect(black.getByLabel("Link to this game")).toBeVisible();
  const white = await visit(await black.getByLabel("Link to this game").inputValue());
  await white.getByLabel("Your name").fill(name);
  await button(white, "Join").click();
  await expect(black.locator("#headline")).toHaveText("Your move");
  return [black, white];
}
