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
  use: {
    reducedMotion: "reduce",
    actionTimeout: 45_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: ["--disable-gpu"] },
  },
});
