import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { button, CLOSE, openTab, paste, test } from "./fixtures.js";

/** @type {(black: string, year: number, moves: string, result: string) => string} */
const game = (black, year, moves, result) =>
  `[Event "Open"]\n[Date "${year}.01.01"]\n[Black "${black}"]\n[White "Bo"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`;
const GAMES =
  game("<i>Ann", 2001, CLOSE, "33-31") + game("Cy", 2002, "f5 d6 c3", "20-44") + game("Cy", 2003, "f5 d6 c5", "40-24");

test("the book gives scores, lines and names, and its moves can be played", async ({ visit }) => {
  const page = await visit("#/analyse/f5");
  await openTab(page, "Book");
  await expect(page.locator("#book-rows tr")).toHaveCount(3);
  await expect(page.locator("#book-rows tr", { hasText: "Perpendicular" })).toHaveText(/^d6[+−]?\d+\.\d[\d,]+P/);
  await button(page, "Play d6").click();
  await expect(page.locator("#particulars")).toHaveText("Perpendicular");
  await paste(page, CLOSE.slice(0, 118));
  await expect(page.getByText("The book does not have this position")).toBeVisible();
});

test("a dropped file is listed and filtered, names its bad records, and outlasts a restart", async ({
  visit,
  server,
}) => {
  const page = await visit("#/analyse");
  await expect(page.locator(".legal")).toHaveCount(4);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "club.pgn"));
      return data;
    },
    GAMES + game("Di", 2004, "f5 a1", "32-32"),
  );
  await page.locator(".board").dispatchEvent("drop", { dataTransfer });
  const rows = page.locator("#game-list b");
  await expect(rows).toHaveText(["<i>Ann v Bo", "Cy v Bo", "Cy v Bo"]);
  await expect(page.locator("#unread")).toContainText(/1 record could not be read.\s+club.pgn, .*a1/);
  await page.getByLabel("Player", { exact: true }).fill("cy");
  await expect(rows).toHaveCount(2);
  await server.kill();
  await server.start();
  await page.getByLabel("Years").fill("2003");
  await expect(page.locator("#found")).toHaveText("1 of 3 games from club.pgn.");
  await rows.click();
  await expect(page.locator("#moves button")).toHaveText(["1f5", "2d6", "3c5"]);
  await expect(page.locator("#particulars")).toContainText("Black won 40–24 · Open, 2003-01-01");
});

test("the explorer counts the server's games in any orientation, and opens one where it is", async ({
  visit,
  server,
}, info) => {
  await writeFile(info.outputPath("games.pgn"), GAMES);
  await server.kill();
  server.flags = ["--games", info.outputPath("games.pgn")];
  await server.start();
  const page = await visit("#/analyse/e6");
  await openTab(page, "Explorer");
  await expect(page.locator("#explorer-rows tr")).toHaveText(["f4250%50%", "f61100%"]);
  await button(page, "Play f4").click();
  await expect(page.locator("#reached")).toHaveText("2 of 3 games reach this position.");
  await page.locator("#explorer-list").getByText("2002").click();
  await expect(page.locator("#moves button")).toHaveText(["1e6", "2f4", "3c3"]);
  await expect(page.locator("#moves [aria-current]")).toHaveText("2f4");
});
