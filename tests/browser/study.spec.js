import { expect } from "@playwright/test";
import { LESSONS } from "../../web/js/lessons.js";
import { button, CLOSE, play, square, test } from "./fixtures.js";

const SEVEN = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";

// On a busy machine the usual short limit could pass before a proof. A review takes up to half of this.
test.use({ analysisSeconds: 3 });

test("a pasted position gets a score on every square, and a bad paste changes nothing", async ({ visit }) => {
  const page = await visit("#/analyse");
  await expect(page.locator(".scored")).toHaveCount(4);
  await page.getByLabel("Paste a game").fill(SEVEN);
  await button(page, "Load").click();
  await expect(page.locator("#depth")).toHaveText("exact");
  await page.getByLabel("Paste a game").fill("f5d6a1");
  await button(page, "Load").click();
  await expect(page.locator("#problem")).toContainText("a1 flips no disc");
  for (const [move, score] of Object.entries({ b7: "0", h2: "−2", g8: "−2", c8: "−4", c7: "−22" })) {
    await expect(square(page, move)).toHaveText(score);
  }
  await play(page, "c7");
  await expect(page.locator("#verdict")).toHaveText("Black wins by 22");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#verdict")).toHaveText("A draw");
});

test("the review graph leads to a move, from which another line can be tried", async ({ visit }) => {
  const page = await visit(`#/analyse/${CLOSE}`);
  const graph = page.getByLabel("Move in the review graph");
  await expect(page.getByText("Discs lost")).toBeVisible();
  const width = (await graph.boundingBox())?.width ?? 0;
  await graph.click({ position: { x: (width * 53) / 60, y: 20 } });
  await expect(page.locator("#comment")).toContainText("Black’s b3 loses nothing");
  await button(page, "Previous move").click();
  await expect(square(page, "b3")).toHaveText("+2");
  await expect(page.locator(".played")).toHaveAttribute("data-square", "b3");
  await play(page, "a3");
  await expect(page.locator("#verdict")).toHaveText("A draw");
  await button(page, "Back to the game").click();
  await button(page, "Last position").click();
  await expect(page.locator("#verdict")).toHaveText("Black 33, White 31.");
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

test("every lesson can be failed, tried again and solved", async ({ visit }) => {
  const page = await visit("#/learn");
  for (const { title, task, answers, moral, failure } of LESSONS) {
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    await expect(page.locator("#detail")).toHaveText(task);
    const [answer = ""] = Object.keys(answers);
    if (failure) {
      await page.locator(`.legal:not([data-square=${answer}])`).first().click();
      await expect(page.locator("#detail")).toHaveText(failure);
      await button(page, "Try again").click();
    }
    await play(page, answer);
    await expect(page.locator("#headline")).toHaveText(moral);
    await page.locator("#onward").click();
  }
  await expect(button(page, "Start the game")).toBeVisible();
});
