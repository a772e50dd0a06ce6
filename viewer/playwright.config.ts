import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    // Without a graphics card, every pixel costs.
    viewport: { width: 1100, height: 620 },
    deviceScaleFactor: 0.5,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      args: ["--enable-unsafe-swiftshader", "--disable-gpu-compositing"],
    },
  },
});
