// Takes the manual's screenshots from the demo.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { ensureChromium, findChromium } from "./chromium.js";
import { ROOT } from "./setup.js";

ensureChromium();
const demo = spawn(process.execPath, [join(ROOT, "bin/stepmark.js"), "demo", "--port", "0", "--json"], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => demo.kill());
const { links, url, project } = JSON.parse((await once(demo.stdout, "data"))[0]);
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1280, height: 560 } });

/** @type {(path: string, name?: string) => Promise<unknown>} */
const visit = (path, name = project) => page.goto(`${url}projects/${encodeURIComponent(name)}/${path}`);
/** @type {(keys: string) => Promise<void>} */
const press = async (keys) => {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await page.locator("[data-saving]").getByText("Saved").waitFor();
};
/** @type {(name: string) => Promise<unknown>} */
const shoot = (name) => page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) });

// The screening's practice question is always the same, and has its error at the second step.
await page.goto(links.annotator);
await page.getByRole("button", { name: "Got it" }).click();
await press("2 3");
await shoot("labelling");

await page.setViewportSize({ width: 1280, height: 900 });
await visit("label", "Long reasoning (simulated)");
await page.getByRole("button", { name: "Got it" }).click();
await press("3 3 ArrowDown 4 ArrowDown l");
await shoot("reasoning");

await visit("label", "Coding agent (simulated)");
await page.getByRole("button", { name: "Got it" }).click();

await press("1 1");
await shoot("trace");

await page.goto(links.admin);
await page.setViewportSize({ width: 1280, height: 740 });
await visit("quality");
await page.getByText("Where ratings differ").waitFor();
await shoot("quality");
await visit("models?tab=steps", "Coding agent (simulated)");
await page.getByText("Step accuracy").first().waitFor();
await shoot("judge");

await browser.close();
demo.kill();
