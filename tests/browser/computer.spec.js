import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { button, discs, play, square, test } from "./fixtures.js";

test("a whole game against the computer survives a reload and a restart, and is reviewed @once", async ({
  visit,
  server,
}) => {
  const page = await visit();
  await button(page, "Start the game").click();
  const [headline, review] = [page.locator("#headline"), page.getByRole("link", { name: "Review" })];
  for (let turn = 0; ; turn += 1) {
    await expect(page.locator(".legal, #afterwards:not([hidden])").first()).toBeVisible();
    await expect(headline).toHaveText(/Your move|win|draw/);
    if (await review.isVisible()) break;
    if (turn === 2) {
      await server.kill();
      await expect(page.getByText("Reconnecting")).toBeVisible();
      await server.start();
      await expect(page.getByText("Reconnecting")).toBeHidden();
    } else if (turn === 4) {
      const before = await discs(page);
      await page.reload();
      await expect.poll(() => discs(page)).toEqual(before);
    }
    await page.locator(".legal").first().click({ force: true });
  }

  const [, black, white] = /Black (\d+), White (\d+)/.exec(await page.locator("#detail").innerText()) ?? [];
  const lead = Number(black) - Number(white);
  expect(Number(black) + Number(white)).toBe(64);
  await expect(headline).toHaveText(lead > 0 ? "You win!" : lead < 0 ? "Level 1 wins" : "It’s a draw");

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save GGF").click()]);
  expect(await readFile(await download.path(), "utf8")).toMatch(/^\(;GM\[Othello\].*PW\[Outflank level 1\].*;\)\n$/);

  const final = await discs(page);
  await review.click();
  await expect(page.getByText("Discs lost")).toBeVisible();
  expect(await discs(page)).toEqual(final);
});

test("as White: hint, undo, resign and rematch", async ({ visit }) => {
  const page = await visit();
  await page.getByLabel("White", { exact: true }).check();
  await page.getByLabel("Level").fill("3");
  await button(page, "Start the game").click();
  await expect(page.locator("#detail")).toContainText("Level 3 played");
  await expect(button(page, "Undo")).toBeDisabled();
  const opening = await discs(page);

  await button(page, "Hint").click();
  await page.locator(".hinted.legal").click();
  await expect(page.locator("#moves li")).toHaveCount(3);
  await button(page, "Undo").click();
  await expect.poll(() => discs(page)).toEqual(opening);
  await expect(button(page, "Undo")).toBeFocused();

  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await expect(page.locator("#status")).toHaveText("Level 3 winsYou resigned.");
  await expect(page.getByRole("link", { name: "New game" })).toBeVisible();
  await expect(page.locator(".card :focus")).toBeVisible();
  await button(page, "Rematch").click();
  await expect(page.locator("#status")).toContainText("Your moveBlack moves first.");
});

test("the keyboard alone plays, and each square says what it holds", async ({ visit }) => {
  const page = await visit();
  await expect(square(page, "d3")).toHaveAccessibleName("d3, empty, legal move");
  await button(page, "Switch between light and dark").focus();
  for (const key of ["Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  await expect(button(page, "d4, white")).toBeFocused();
  await page.keyboard.press("n");
  await expect(square(page, "f5")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator("#status")).toContainText("Level 1 played");
  await expect(page.getByRole("button", { name: "white, last move" })).toHaveCount(1);
});

test("the coach counts moves, and warns before a risky one until overruled", async ({ visit }) => {
  const page = await visit();
  await button(page, "Start the game").click();
  await page.getByLabel("Coach").check();
  await expect(page.locator(".player").first()).toContainText("4 moves");
  const [advice, moves] = [page.locator("#advice"), page.locator("#moves li")];
  // Always taking the first ring heads for the top left corner, and soon does so unwisely.
  const firstRing = page.locator(".legal").first();
  while (!(await advice.isVisible())) {
    await firstRing.click({ force: true });
    await expect(firstRing).toBeVisible();
  }
  await expect(advice).toContainText(/corner|flips the most/);
  const [move, played] = [(await page.locator(".doubted").getAttribute("data-square")) ?? "", await moves.count()];
  await button(page, "Think again").click();
  await expect(square(page, move)).toBeFocused();
  await play(page, move);
  await expect(advice).toBeVisible();
  await play(page, move);
  await expect(moves).toHaveCount(played);
  await button(page, "Play it anyway").click();
  await expect(moves.nth(played)).toContainText(move);
});

test("undoing a finished game asks first", async ({ visit }) => {
  const page = await visit();
  await play(page, "f5");
  await expect(page.locator("#moves li")).toHaveCount(2);
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await expect(page.locator("#headline")).toHaveText("Level 1 wins");
  await button(page, "Undo").click();
  await button(page, "Keep the result").click();
  await page.reload();
  await expect(page.locator("#headline")).toHaveText("Level 1 wins");
  await button(page, "Undo").click();
  await button(page, "Yes, take it back").click();
  await expect(page.locator("#headline")).toHaveText("Your move");
});

test("every game can be found again, with its date and ending, and removed", async ({ visit }) => {
  const page = await visit();
  const home = () => page.getByRole("link", { name: "Play", exact: true }).click();
  for (let game = 0; game < 7; game += 1) {
    await button(page, "Start the game").click();
    await expect(page.locator("#headline")).toHaveText("Your move");
    if (game === 0) {
      await button(page, "Resign").click();
      await button(page, "Yes, resign").click();
      await expect(page.locator("#headline")).toHaveText("Level 1 wins");
    }
    await home();
  }
  await page.getByRole("link", { name: "All 7 games" }).click();
  const rows = page.locator("#game-list li");
  await expect(rows).toHaveCount(7);
  await expect(rows.last()).toContainText(/20\d\d.*White won by resignation/);
  await rows.first().getByRole("button").click();
  await button(page, "Yes, remove").click();
  await expect(rows).toHaveCount(6);
  await page.reload();
  await expect(rows).toHaveCount(6);
});

test("the first page waits for a server that is down, and its board starts only a game as Black", async ({
  visit,
  server,
}) => {
  const page = await visit("#/learn");
  await expect(page.locator(".legal")).toHaveCount(4);
  await server.kill();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await server.start();
  await expect(page.locator(".legal")).toHaveCount(4);
  await page.getByLabel("Either").check();
  await expect(page.locator(".legal")).toHaveCount(0);
});

test("a link to no game says so", async ({ visit }) => {
  await expect((await visit("#/game/abc%")).getByRole("alert")).toContainText("no such game");
  const page = await visit("#/review/nope");
  await expect(page.locator("#problem")).toContainText("no such game");
  await expect(page.locator(".legal")).toHaveCount(4);
});
