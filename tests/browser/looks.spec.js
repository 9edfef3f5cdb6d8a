import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { button, CLOSE, openTab, paste, play, test } from "./fixtures.js";

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`every view fits and passes the accessibility rules in the ${colorScheme}`, async ({ visit, server }) => {
    const page = await visit("", { colorScheme });
    /** @type {(ready: string, part?: string) => Promise<void>} */
    const check = async (ready, part = "html") => {
      await expect(page.locator(ready).first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
      const { violations } = await new AxeBuilder({ page }).include(part).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
    };
    await check(".legal");
    await play(page, "f5");
    await check("#moves li");
    const views = { games: "#game-list li", "learn/5": ".hinted", practise: "#answer", setup: "#done" };
    for (const [address, ready] of Object.entries(views)) {
      await page.goto(`${server.url}/#/${address}`);
      await check(ready);
    }
    await page.goto(`${server.url}/#/analyse/${CLOSE.slice(0, 60)}/e6`);
    await play(page, "f4");
    await button(page, "Comment").click();
    await page.getByLabel("Your comment").fill("A remark");
    await expect(page.locator(".remark")).toBeVisible();
    await check("#graph");
    await paste(page, `${CLOSE}\ne6f4e3f6g5d6e7f5c5\n`);
    const panes = { Games: "#game-list li", Book: "#book-rows tr", Explorer: ".results", Share: "#link" };
    await check(panes.Games, ".side");
    for (const [tab, ready] of Object.entries(panes).slice(1)) {
      await openTab(page, tab);
      await check(ready, ".side");
    }
  });
}

test("the whole board shows on a phone on its side, and the narrowest needs no scrolling across @once", async ({
  visit,
}) => {
  for (const address of ["", "#/analyse"]) {
    const page = await visit(address, { viewport: { width: 667, height: 375 } });
    await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
    for (const width of [667, 320]) {
      await page.setViewportSize({ width, height: 375 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  }
});
