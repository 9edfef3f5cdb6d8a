import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { button, CLOSE, test } from "./fixtures.js";

/** @type {[string, import("@playwright/test").BrowserContextOptions][]} */
const DEVICES = [
  ["a narrow phone in the dark", { viewport: { width: 360, height: 720 }, colorScheme: "dark", hasTouch: true }],
  ["a desktop in the light", { viewport: { width: 1280, height: 800 }, colorScheme: "light" }],
];

for (const [name, device] of DEVICES) {
  test(`every view fits and passes the accessibility rules on ${name}`, async ({ visit, server }) => {
    const page = await visit("", device);
    /** @type {(ready: string) => Promise<void>} */
    const check = async (ready) => {
      await expect(page.locator(ready).first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(device.viewport?.width);
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
    };
    await check(".legal");
    await button(page, "Start the game").click();
    await check("#actions");
    await page.goto(`${server.url}/#/learn/5`);
    await check(".hinted");
    await page.goto(`${server.url}/#/analyse/${CLOSE.slice(0, 60)}`);
    await check("#graph");
  });
}
