import { expect } from "@playwright/test";
import { button, CLOSE, discs, listed, openTab, paste, play, saved, square, test } from "./fixtures.js";

const SEVEN = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";

// On a busy machine the usual short limit could pass before a proof. A review takes up to half of this.
test.use({ analysisSeconds: 3 });

test("a pasted position gets a score on every square, and a bad paste changes nothing", async ({ visit }) => {
  const page = await visit("#/analyse");
  await expect(page.locator(".estimated")).toHaveCount(4);
  expect(new Set(await page.locator(".estimated").allTextContents()).size).toBe(1);
  await expect(page.locator("#depth")).toContainText("estimate");
  await page.getByLabel("Paste a game").fill(SEVEN);
  await button(page, "Load").click();
  await expect(page.locator("#depth")).toHaveText("exact");
  await page.getByLabel("Paste a game").fill("f5d6a1");
  await button(page, "Load").click();
  await expect(page.locator("#problem")).toContainText("a1 flips no disc");
  for (const [move, score] of Object.entries({ b7: "0", h2: "−2", g8: "−2", c8: "−4", c7: "−22" })) {
    await expect(square(page, move)).toHaveText(score);
  }
  await expect(page.locator(".estimated")).toHaveCount(0);
  await expect(square(page, "b7")).toHaveAccessibleName(/score 0, proven, best/);
  await play(page, "c7");
  await expect(page.locator("#verdict")).toHaveText("Black wins by 22");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#verdict")).toHaveText("A draw");
});

test("a game may be pasted anywhere, and the dealt moves of an XOT game are not judged", async ({ visit }) => {
  const page = await visit("#/analyse", { permissions: ["clipboard-write", "clipboard-read"] });
  await expect(page.locator(".scored")).toHaveCount(4);
  await page.evaluate((text) => navigator.clipboard.writeText(text), `[Variant "xot"]\n${CLOSE.slice(0, 18)} *`);
  await page.keyboard.press("ControlOrMeta+V");
  await button(page, "Review this line").click();
  await expect(page.locator("#comment")).toContainText("Move 9: Black’s c3 loses");
  await button(page, "Previous move").click();
  await expect(page.locator("#comment")).toHaveText("Move 8: White’s d3 was dealt.");
});

test("variations are added, commented on, promoted and deleted, and come back by reload, link and file", async ({
  visit,
}) => {
  const remark = "<img src=x onerror=alert(1)> [a} (b) \\ 100% é/#";
  const page = await visit(`#/analyse/${encodeURIComponent('[Black "<b>Ann"]\n[White "Bo"]\n1. f5 d6 2. c3 *')}`);
  const moves = page.locator("#moves button");
  for (const reply of ["f6", "f4"]) {
    await listed(page, "1 f5").click();
    await expect(square(page, "f5")).toHaveClass(/last/);
    await play(page, reply);
    await expect(listed(page, `2 ${reply}`)).toHaveAttribute("aria-current", "step");
  }
  await play(page, "e3");
  await expect(moves).toHaveText(["1f5", "2d6", "2f6", "2f4", "3e3", "3c3"]);
  await button(page, "Comment").click();
  await page.getByLabel("Your comment").fill(remark);
  await button(page, "Previous move").click();
  await expect(page.locator(".remark")).toHaveText(remark);
  await button(page, "Promote").click();
  await expect(moves).toHaveText(["1f5", "2f4", "2d6", "3c3", "2f6", "3e3"]);

  const [tree, board] = [await page.locator("#moves").textContent(), await discs(page)];
  await openTab(page, "Share");
  const link = await page.getByLabel("Link to this study").inputValue();
  await expect(page.getByLabel("Moves so far")).toHaveValue("f5f4");
  const files = [await saved(page, "Save PGN"), await saved(page, "Save SGF")];
  await page.reload();
  const [linked, other] = [await visit(link), await visit("#/analyse")];
  await paste(other, link);
  for (const each of [page, linked, other]) {
    await expect(each.locator("#moves")).toHaveText(tree ?? "");
    await expect(each.locator(".player b")).toHaveText(["<b>Ann", "Bo"]);
    expect(await discs(each)).toEqual(board);
  }
  for (const buffer of files) {
    await button(other, "New").click();
    await expect(other.locator("#moves")).toBeEmpty();
    await other.locator("#files").setInputFiles({ name: "study", mimeType: "text/plain", buffer });
    await expect(other.locator("#moves button")).toHaveCount(6);
    await expect(other.locator(".remark")).toContainText("<img src=x onerror=alert(1)>");
  }

  await listed(page, "3 c3").click();
  await button(page, "Make main").click();
  await expect(moves).toHaveText(["1f5", "2d6", "2f4", "3e3", "2f6", "3c3"]);
  await listed(page, "2 f4").click();
  await expect(square(page, "f4")).toHaveClass(/last/);
  await button(page, "Delete").click();
  await button(page, "Yes, delete").click();
  await expect(moves).toHaveText(["1f5", "2d6", "2f6", "3c3"]);
});

test("work outlasts a review, the Analyse link, an empty box and another game", async ({ visit }) => {
  const page = await visit("#/analyse/f5d6c3/f5");
  const moves = page.locator("#moves button");
  await play(page, "f6");
  await expect(moves).toHaveCount(4);
  await button(page, "Review this line").click();
  await expect(page.getByText("Discs lost")).toBeVisible();
  await page.getByRole("link", { name: "Analyse" }).click();
  await expect(page).toHaveURL(/\/f5f6$/);
  await paste(page, " ");
  await expect(page.locator("#problem")).toContainText("nothing to load");
  await expect(moves).toHaveText(["1f5", "2d6", "2f6", "3c3"]);
  await paste(page, "d3c5");
  await expect(moves).toHaveText(["1d3", "2c5"]);
  await page.locator("#shelf").getByText("f5 d6 c3").click();
  await expect(moves).toHaveText(["1f5", "2d6", "2f6", "3c3"]);
});

test("a wrapped game and a long PGN are read whole, and a fault deep in one names its line", async ({ visit }) => {
  const page = await visit("#/analyse");
  await paste(page, `${CLOSE.slice(0, 60)}\n${CLOSE.slice(60)}`);
  await expect(page.locator("#moves button")).toHaveCount(60);
  await expect(page.locator("#moves .pass")).toHaveCount(1);
  await paste(page, '[Event "x"]\n\n1. f5 d6\n2. c3 d3\n3. a1 *');
  await expect(page.locator("#problem")).toContainText(/line 5/i);
  const buffer = Buffer.from(`[Event "x"]\n\n1. f5 {${"word ".repeat(20000)}} d6 *`);
  await page.locator("#files").setInputFiles({ name: "long.pgn", mimeType: "text/plain", buffer });
  await expect(page.locator("#moves button")).toHaveText(["1f5", "2d6"]);
});

test("a bad link gives the cause and a usable board", async ({ visit }) => {
  for (const [text, cause] of [
    ["f5d6a1", "a1"],
    ["f5d6c", "c"],
    ["%28%3BGM%5B2%5D%3BB%5", "cannot be opened"],
  ]) {
    const page = await visit(`#/analyse/${text}`);
    await expect(page.locator("#problem")).toContainText(cause ?? "");
    await play(page, "f5");
    await expect(page.locator("#moves button")).toHaveText(["1f5"]);
  }
});

test("a position is set up, turned and analysed, and one that cannot be searched says why", async ({ visit }) => {
  const page = await visit("#/analyse");
  await page.getByRole("link", { name: "Set up a position" }).click();
  const done = page.getByRole("link", { name: "Analyse this position" });
  await expect(done).toBeVisible();
  await button(page, "Clear").click();
  await expect(page.locator("#problem")).toContainText("the board is empty");
  await square(page, "a1").click();
  await expect(page.locator("#problem")).toContainText("no white disc");
  await expect(done).toBeHidden();
  await page.getByLabel("White", { exact: true }).check();
  await square(page, "b1").click();
  await page.getByLabel("White to move").check();
  await expect(page.locator("#problem")).toContainText("White has no legal move");
  await button(page, "Turn").click();
  await expect(square(page, "h2")).toHaveAccessibleName("h2, white");
  await button(page, "Mirror").click();
  await expect(square(page, "a2")).toHaveAccessibleName("a2, white");
  await done.click();
  await expect(page.locator("#verdict")).toHaveText("Black wins by 64");
});

test("a game is mirrored, and saved as a numbered diagram or a picture", async ({ visit }) => {
  const page = await visit("#/analyse/f5d6c3d3c4");
  await button(page, "Mirror diagonally").click();
  await expect(page.locator("#moves button")).toHaveText(["1e6", "2f4", "3c3", "4c4", "5d3"]);
  await openTab(page, "Share");
  const position = String(await saved(page, "Save SVG"));
  await page.locator("#diagram").selectOption("line");
  const numbered = String(await saved(page, "Save SVG"));
  expect(numbered.split("<text").length - position.split("<text").length).toBeGreaterThanOrEqual(4);
  const picture = await saved(page, "Save PNG");
  expect([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", 1200]);
  expect(picture.length).toBeGreaterThan(20000);
});
