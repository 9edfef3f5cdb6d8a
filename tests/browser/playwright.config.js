import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, so that a busy machine passes too.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    { name: "phone", use: { viewport: { width: 390, height: 720 }, hasTouch: true }, grepInvert: /@once/ },
  ],
  use: {
    reducedMotion: "reduce",
    actionTimeout: 45_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: ["--disable-gpu"] },
  },
});
