import { ensureBuilt, ensureInstalled, run } from "./setup.js";

ensureInstalled();
ensureBuilt();
const { ensureChromium } = await import("./chromium.js");
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run"]);
ensureChromium();
run(process.execPath, ["node_modules/@playwright/test/cli.js", "test"]);
