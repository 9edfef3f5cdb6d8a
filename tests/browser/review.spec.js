import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { button, CLOSE, discs, OUTFLANK, play, square, test } from "./fixtures.js";

test.use({ analysisSeconds: 3 });

test.describe("with the server's default time", () => {
  test.use({ analysisSeconds: 10 });

  test("the deciding move is named, the same each time, and the graph leads to any move", async ({ visit }) => {
    const page = await visit(`#/analyse/${CLOSE}`);
    const [deciding, graph] = [page.locator("#decisive"), page.getByLabel("Move in the review graph")];
    await expect(deciding).toHaveText(/^Move 28, White’s d1, probably decided the game/);
    const sentence = await deciding.textContent();
    await page.reload();
    await expect(deciding).toHaveText(sentence ?? "");
    await expect(page.locator(".chart")).toHaveText(/Black \+\d+\s*Even\s*White \+\d+\s*0102030405060/);
    await deciding.click();
    await expect(page.locator("#comment")).toContainText("This probably decided the game");
    await page.evaluate(() => scrollTo(0, 0));
    for (const part of [".board", "#comment"]) await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    await expect(page.locator("#verdict")).toContainText(/about/i);

    const width = (await graph.boundingBox())?.width ?? 0;
    await graph.click({ position: { x: (width * 53) / 60, y: 20 } });
    await expect(page.locator("#comment")).toContainText("Black’s b3 loses nothing");
    await button(page, "Previous move").click();
    await expect(square(page, "b3")).toHaveText("+2");
    await expect(page.locator(".played")).toHaveAttribute("data-square", "b3");
    await play(page, "a3");
    await expect(page.locator("#verdict")).toHaveText("A draw");
    await button(page, "Back to the game").click();
    await expect(button(page, "Back to the game")).toBeHidden();
    await button(page, "Last position").click();
    await expect(page.locator("#verdict")).toHaveText("Black 33, White 31.");
  });
});

test("mistakes are stepped through, tried again without the answer, and refuted on the board", async ({ visit }) => {
  const page = await visit("#/analyse/f5f6e6f4g7/");
  const comment = page.locator("#comment");
  await button(page, "Review this line").click();
  await expect(page.getByText("Discs lost")).toBeVisible();
  await button(page, "Next mistake").click();
  await expect(comment).toContainText("Move 5: Black’s g7 loses about");
  await expect(button(page, "Next mistake")).toBeDisabled();
  const [, best = ""] = /; (..) \(/.exec(await comment.innerText()) ?? [];

  await button(page, "First position").click();
  await page.getByLabel("let me try").check();
  await button(page, "Next mistake").click();
  await expect(comment).toContainText("Find a better move");
  await play(page, "g7");
  await expect(comment).toContainText("g7 is the move that was played");
  await expect(page.locator(".scored, .played")).toHaveCount(0);
  await play(page, "g3");
  await expect(comment).toContainText(/g3 (loses about|is good too)/);
  await button(page, "Show the answer").click();
  await button(page, "Try again").click();
  await play(page, best);
  await expect(comment).toHaveText(`Yes, ${best} looks best.`);

  await button(page, "Show the answer").click();
  await button(page, "Play the refutation").click();
  await expect.poll(async () => (await discs(page)).filter(Boolean).length).toBe(11);
});

test("the HTML report is readable, and the keys move the game in sight", async ({ page }, info) => {
  const input = `${CLOSE}\nf5f6e6f4g7\n`;
  execFileSync(OUTFLANK, ["review", "-", "--depth", "4", "--html", info.outputPath("report.html")], { input });
  await page.goto(pathToFileURL(info.outputPath("report.html")).href);
  const [first, second] = [page.locator("article").first(), page.locator("article").last()];
  await expect(first).toContainText("probably decided");
  await first.locator("tr.mistake").first().click();
  const caption = first.locator(".viewer p");
  await expect(caption).toContainText("better");
  expect((await caption.boundingBox())?.width).toBeGreaterThan(300);
  await expect(first.locator(".board")).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);

  const before = await caption.textContent();
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await expect(second.locator(".board")).toBeInViewport();
  await page.keyboard.press("ArrowRight");
  await expect(second.locator(".viewer p")).toContainText("Move 1: f5");
  await expect(caption).toHaveText(before ?? "");
});
