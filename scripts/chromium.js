import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { ROOT } from "./setup.js";

/** @type {(name: string) => string | undefined} */
export const onPath = (name) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));

/**
 * The browser for the tests: the setting's, one on PATH, or Playwright's own.
 * @returns {string | undefined}
 */
export function findChromium() {
  const chosen = process.env.STEPMARK_CHROMIUM;
  if (chosen && !existsSync(chosen)) {
    console.error(`STEPMARK_CHROMIUM is ${chosen}, and there is no such file.`);
    process.exit(1);
  }
  // The headless shell comes first: it opens a page in half the time.
  const found = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
  ].map(onPath);
  return [chosen, ...found, chromium.executablePath()].find((file) => file && existsSync(file));
}

/** @returns {void} */
export function ensureChromium() {
  if (findChromium()) return;
  console.error("The browser tests need Chromium. Installing it.");
  /** @type {import("node:child_process").SpawnSyncOptions} */
  const options = { cwd: ROOT, stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  if (process.getuid?.() === 0 && onPath("apt-get")) {
    spawnSync("sh", ["-c", "apt-get update -qq && apt-get install -y -qq chromium-headless-shell"], options);
    if (findChromium()) return;
  }
  spawnSync(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"], options);
  if (findChromium()) return;
  console.error(
    "Chromium could not be installed. Install it with your package manager (on Debian, `sudo apt-get install chromium`),\n" +
      "or set STEPMARK_CHROMIUM to the path of a Chromium or Chrome.",
  );
  process.exit(1);
}
