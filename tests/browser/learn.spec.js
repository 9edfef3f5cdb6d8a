import { expect } from "@playwright/test";
import { LESSONS } from "../../web/js/lessons.js";
import { button, play, square, test } from "./fixtures.js";

test("every lesson can be failed, tried again and solved", async ({ visit }) => {
  const page = await visit("#/learn");
  for (const { title, task, answers, moral, failure } of LESSONS) {
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    await expect(page.locator("#detail")).toHaveText(task);
    const [answer = ""] = Object.keys(answers);
    if (failure) {
      await page.locator(`.legal:not([data-square=${answer}])`).first().click();
      await expect(page.locator("#detail")).toHaveText(failure);
    }
    await play(page, answer);
    await expect(page.locator("#headline")).toHaveText(moral);
    await page.locator("#onward").click();
  }
  await expect(button(page, "Start the game")).toBeVisible();
});

test("a square that cannot be played says why", async ({ visit }) => {
  const page = await visit("#/learn");
  await expect(page.locator(".legal")).toHaveCount(4);
  await square(page, "a1").click();
  await expect(page.getByRole("alert")).toContainText("a1 would trap nothing");
  await square(page, "d4").click();
  await expect(page.getByRole("alert")).toContainText("d4 is taken");
});

test("a puzzle is missed, shown and played out, and the progress is kept", async ({ visit }) => {
  const page = await visit("#/practise");
  const [headline, hinted] = [page.locator("#headline"), page.locator(".hinted.legal")];
  await expect(headline).toContainText(/to play and (win|draw)/);
  await button(page, "Show the move").click();
  await expect(hinted).toHaveCount(1);
  await page.locator(".legal:not(.hinted)").first().click();
  await expect(page.locator(".status")).toContainText(/Not that one.* ends at/);
  while ((await headline.textContent()) !== "Solved") {
    await button(page, "Show the move").click();
    await hinted.click();
    await expect(page.locator("#detail")).toContainText(/is right|Black \d+, White/);
  }
  await page.reload();
  await expect(page.locator("#progress")).toContainText(/0 positions known, [1-9] to try again/);
});

test("the drill asks for the book's lines, or for those of a study", async ({ visit }) => {
  const page = await visit("#/analyse/f5d6");
  await play(page, "c3");
  await expect(page).toHaveURL(/f5d6c3$/);
  await page.getByRole("link", { name: "Practise" }).click();
  await page.getByLabel("Opening drill").check();
  await expect(page.locator(".status")).toHaveText("Black to playPlay your line.");
  await page.getByLabel("Lines").selectOption({ index: 1 });
  await play(page, "f5");
  await expect(page.locator("#detail")).toContainText("f5 is right");
  await play(page, "c7");
  await expect(page.locator("#detail")).toContainText("c7 is not your line");
  await play(page, "c3");
  await expect(page.locator("#headline")).toHaveText("That is the whole line");
  await expect(page.locator("#progress")).toHaveText("1 position known, 1 to try again.");
});
