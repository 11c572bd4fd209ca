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

/** @type {(path: string) => Promise<unknown>} */
const visit = (path) => page.goto(`${url}projects/${encodeURIComponent(project)}/${path}`);
/** @type {(name: string) => Promise<unknown>} */
const shoot = (name) => page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) });

// The screening's practice question is always the same, and has its error at the second step.
await page.goto(links.annotator);
await page.getByRole("button", { name: "Got it" }).click();
for (const key of ["2", "3"]) await page.keyboard.press(key);
await page.locator("[data-saving]").getByText("Saved").waitFor();
await shoot("labelling");

await page.goto(links.admin);
await page.setViewportSize({ width: 1280, height: 740 });
await visit("quality");
await page.getByText("Where ratings differ").waitFor();
await shoot("quality");

await browser.close();
demo.kill();
