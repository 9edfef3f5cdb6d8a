// The static site, from a plain file host. SITE names the folder that bindings/wasm/build.sh wrote.

import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { button, openTab, paste, play } from "./fixtures.js";

const SITE = process.env.SITE ?? "";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/**
 * A file host, which holds back half of the engine until `seen`.
 * @param {Promise<unknown>} seen
 */
async function serveSite(seen) {
  const host = createServer(async ({ url = "" }, response) => {
    const path = url.replace("/some/folder/", "") || "index.html";
    const content = await readFile(join(SITE, path)).catch(() => null);
    if (!content) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.write(content.subarray(0, content.length >> 1));
    if (path.endsWith(".wasm")) await seen;
    response.end(content.subarray(content.length >> 1));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (host.address());
  return { host, url: `http://127.0.0.1:${port}/some/folder/` };
}

test.skip(SITE === "", "SITE does not name a built site");

test("the site is under 10 MB compressed @once", async () => {
  const files = (await readdir(SITE, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const contents = await Promise.all(files.map((file) => readFile(join(file.parentPath, file.name))));
  expect(gzipSync(Buffer.concat(contents)).length).toBeLessThan(10_000_000);
});

test("after one visit, with the network off, it plays, reviews, teaches and explores @once", async ({ page }) => {
  const gate = new EventTarget();
  const { host, url } = await serveSite(once(gate, "seen"));
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(url);
  const progress = () =>
    page.getByRole("progressbar").evaluate((/** @type {HTMLProgressElement} */ bar) => bar.position);
  await expect.poll(progress).toBeCloseTo(0.5, 1);
  gate.dispatchEvent(new Event("seen"));
  await expect(page.locator(".legal")).toHaveCount(4);
  await expect(page.getByLabel("A friend online")).toBeHidden();
  host.close().closeAllConnections();
  await page.context().setOffline(true);
  await page.reload();

  await play(page, "f5");
  await expect(page.locator("#moves li")).toHaveCount(2);
  await button(page, "Undo").click();
  await expect(page.locator("#moves li")).toHaveCount(0);
  await button(page, "Hint").click();
  await page.locator(".hinted.legal").click();
  await expect(page.locator("#moves li")).toHaveCount(2);
  await page.reload();
  const review = page.getByRole("link", { name: "Review" });
  while (!(await review.isVisible())) {
    await expect(page.locator(".legal, #afterwards:not([hidden])").first()).toBeVisible();
    if (!(await review.isVisible())) await page.locator(".legal").first().click({ force: true });
  }
  await review.click();
  await expect(page.getByText("Discs lost")).toBeVisible({ timeout: 120_000 });

  // Scores that keep changing show that the page draws while the engine searches.
  await button(page, "First position").click();
  await expect(page.locator("#depth")).toHaveText(/depth \d+…/);
  await openTab(page, "Book");
  await button(page, "Play f5").click();
  await expect(page.locator("#book-rows tr")).toHaveCount(3);
  await paste(page, "f5d6c3\nf5d6c5\nf5f6e6\n");
  await expect(page.locator("#game-list li")).toHaveCount(3);
  await openTab(page, "Explorer");
  await expect(page.locator("#explorer-rows tr")).toHaveText(["d62", "f61"]);

  await page.getByRole("link", { name: "Practise" }).click();
  await expect(page.locator("#headline")).toContainText("to play and");
  await page.getByRole("link", { name: "Learn" }).click();
  await play(page, "d3");
  await expect(page.locator("#headline")).toHaveText("One disc flipped");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.locator("#game-list a").click();
  await button(page, "Rematch").click();
  await expect(page.locator("#moves li")).toHaveCount(1);
  expect(faults).toEqual([]);
});

test("what a browser stored in version 1 still opens @once", async ({ page }) => {
  const stored = JSON.parse(await readFile(new URL("../fixtures/browser-v1/storage.json", import.meta.url), "utf8"));
  const { host, url } = await serveSite(Promise.resolve());
  await page.addInitScript((keys) => localStorage.length > 0 || Object.assign(localStorage, keys), stored);
  await page.goto(url);
  await page.locator("#game-list").getByText("In play, move 3").click();
  await expect(page.locator("#moves li")).toHaveText(["1f5", "2d6"]);
  await page.getByRole("link", { name: "Analyse" }).click();
  await expect(page.locator("#moves")).toHaveText("1f52d62f6The diagonal3c3");
  await expect(page.locator("#moves [aria-current]")).toHaveText("2f6");
  await page.getByRole("link", { name: "Practise" }).click();
  await expect(page.locator("#progress")).toHaveText("0 positions known, 1 to try again.");
  host.close().closeAllConnections();
});
