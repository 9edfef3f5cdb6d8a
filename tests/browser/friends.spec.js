import { expect } from "@playwright/test";
import { button, CLOSE, discs, pair, play, playOut, test } from "./fixtures.js";

test("a whole game between two browsers, with a reload, a restart and a pass @once", async ({ visit, server }) => {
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
  await expect(black.locator("#moves .pass")).toHaveCount(1);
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
  await expect(black.locator(".panel :is(button, input):visible")).toHaveText(["Resign", "Cancel the game"]);

  await play(black, "f5");
  await expect(watcher.locator("#detail")).toContainText("First played f5");
  await expect(black.getByRole("timer")).toHaveText(["30:00", /^2\d:\d\d$/]);
  await button(white, "Resign").click();
  await button(white, "Yes, resign").click();
  await expect(watcher.locator("#status")).toContainText(`First wins${name} resigned.`);
});

test("the clock of a rematch waits for a player who has gone to the review, and who is told", async ({ visit }) => {
  const [black, white] = await pair(visit, { clock: "5 min" });
  await playOut([black, white], "f5d6c3");
  await button(black, "Resign").click();
  await button(black, "Yes, resign").click();
  await button(black, "Rematch").click();
  await expect(button(white, "Accept rematch")).toBeVisible();
  await button(black, "Withdraw the offer").click();
  await expect(button(white, "Rematch")).toBeVisible();
  await button(black, "Rematch").click();
  await expect(button(black, "Withdraw the offer")).toBeVisible();
  await black.getByRole("link", { name: "Review" }).click();
  await expect(black.locator("#particulars")).toContainText("White won by resignation");

  await button(white, "Accept rematch").click();
  await expect(white.locator("#headline")).toHaveText("Your move");
  await play(white, "f5");
  await expect(white.locator("#detail")).toContainText("The clock waits until First is back");
  const notice = black.getByRole("link", { name: "Your rematch was accepted" });
  await expect(notice).toBeVisible();
  await expect(white.locator("#clock-white")).toHaveText("5:00");
  await notice.click();
  await expect(black.locator("#headline")).toHaveText("Your move");
  await expect(notice).toBeHidden();
  await expect(white.locator("#clock-white")).toHaveText(/^4:/);
});

test("a connection that goes dead is noticed and replaced, and the move that it swallowed is played", async ({
  visit,
}) => {
  const [black, white] = await pair(visit, { clock: "5 min" });
  let dead = false;
  let refused = false;
  await black.routeWebSocket(/socket$/, (near) => {
    if (refused) return near.close();
    const [far, isFirst] = [near.connectToServer(), !dead];
    near.onMessage((message) => (dead && isFirst) || far.send(message));
    far.onMessage((message) => (dead && isFirst) || near.send(message));
  });
  await black.reload();
  await expect(black.locator(".legal")).toHaveCount(4);
  dead = refused = true;
  await play(black, "f5");
  await expect(black.locator("#headline")).toHaveText("No connection");
  refused = false;
  await expect(white.locator("#detail")).toContainText("First played f5");
  await expect(black.locator("#headline")).toHaveText("Second to move");
});

test("a player is told when the other drops, and may cancel @once", async ({ visit }) => {
  const [black, white] = await pair(visit);
  await playOut([black, white], "f5d6");
  await expect(button(black, "Cancel the game")).toBeHidden();
  await expect(black.locator("#moves li")).toHaveCount(2);
  await white.close();
  await expect(black.locator("#absent")).toContainText("Second is not connected");
  await button(black, "Cancel the game").click({ timeout: 60_000 });
  await expect(black.locator("#headline")).toHaveText("The game was cancelled");
});

test("a game in which the first move never comes can be cancelled", async ({ visit }) => {
  const [black, white] = await pair(visit);
  await button(white, "Cancel the game").click();
  await expect(black.locator("#headline")).toHaveText("The game was cancelled");
});

test("a wipe-out shows the discs with the score beside them, and no name misleads or widens the page", async ({
  visit,
}) => {
  const players = await pair(visit, { name: "You" });
  await expect(players[0].locator(".player b")).toHaveText(["You", "White “You”"]);
  await playOut(players, "e6f4e3f6g5d6e7f5c5");
  await expect(players[1].locator(".player").first()).toHaveText("13FirstScore 64");

  const [page] = await pair(visit, { name: "W".repeat(30) });
  await play(page, "f5");
  await expect(page.locator("#headline")).toContainText("WWW");
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  expect(await width()).toBe(page.viewportSize()?.width);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.locator("#game-list")).toContainText("WWW");
  expect(await width()).toBe(page.viewportSize()?.width);
});

test("a double click joins once, and a loss on time closes the question of resigning", async ({ visit, server }) => {
  const body = JSON.stringify({ color: "white", clock: { seconds: 6 } });
  const headers = { "content-type": "application/json" };
  const { id, token } = await (await fetch(`${server.url}/api/games`, { method: "POST", body, headers })).json();
  const white = await visit();
  await white.evaluate(([id, token]) => localStorage.setItem(`outflank.v1.seat.${id}`, token), [id, token]);
  await white.goto(`${server.url}/#/game/${id}`);
  const black = await visit(`#/game/${id}`);
  await button(black, "Join").dblclick();
  await expect(black.locator("#headline")).toHaveText("Your move");
  await expect(black.locator("#toast")).toHaveText("", { timeout: 1 });
  await button(white, "Resign").click();
  await play(black, "f5");
  await expect(white.locator("#detail")).toHaveText("You ran out of time.");
  await expect(white.getByRole("dialog")).toBeHidden();
});
