import { expect } from "@playwright/test";
import { button, CLOSE, discs, pair, play, test } from "./fixtures.js";

test("a whole game between two browsers, with a reload, a restart and a pass", async ({ visit, server }) => {
  const [black, white] = await pair(visit);
  for (const [index, move] of (CLOSE.match(/../g) ?? []).entries()) {
    const number = index + 1;
    if (number === 11) await black.reload();
    if (number === 22) {
      await expect(black.locator("#moves li")).toHaveCount(index);
      await server.kill();
      await expect(white.getByText("Reconnecting")).toBeVisible();
      await server.start();
      for (const page of [black, white]) await expect(page.getByText("Reconnecting")).toBeHidden();
    }
    if (number === 56) {
      await expect(white.locator("#detail")).toContainText(
        "You had no legal move, so by the rules that turn is skipped",
      );
      await expect(black.locator("#detail")).toContainText("Second had no legal move");
    }
    await play(number % 2 === (number < 56 ? 1 : 0) ? black : white, move);
  }
  await expect(black.locator("#status")).toHaveText("You win!Black 33, White 31.");
  await expect(white.locator("#status")).toHaveText("First winsBlack 33, White 31.");
  expect(await discs(white)).toEqual(await discs(black));

  await button(white, "Rematch").click();
  await button(black, "Accept rematch").click();
  await expect(white.locator("#headline")).toHaveText("Your move");
  await expect(black.locator("#headline")).toHaveText("Second to move");
});

test("a third visitor only watches, a name is only text, and there is a clock but no help", async ({ visit }) => {
  const name = "<img src=x onerror=alert(1)>";
  const [black, white] = await pair(visit, { clock: "30 min", name });
  const watcher = await visit(black.url());
  await expect(watcher.locator(".player b")).toHaveText(["First", name]);
  await expect(watcher.locator("#detail")).toContainText("You are watching");
  await expect(watcher.locator("main img, .legal, .panel button:visible")).toHaveCount(0);
  await expect(black.locator(".panel :is(button, input):visible")).toHaveText(["Resign"]);

  await play(black, "f5");
  await expect(watcher.locator("#detail")).toContainText("First played f5");
  await expect(black.getByRole("timer")).toHaveText(["30:00", /^2\d:\d\d$/]);
  await button(white, "Resign").click();
  await button(white, "Yes, resign").click();
  await expect(watcher.locator("#status")).toContainText(`First wins${name} resigned.`);
});
