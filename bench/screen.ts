// Usage: node scripts/build.js && STEPMARK_PUBLIC_DATA=folder npx tsx bench/screen.ts
// Without the public files, short made-up solutions stand in for ProcessBench's Omni-MATH ones.
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "@playwright/test";
import { findChromium } from "../scripts/chromium.js";

// The browser tests' helpers have no types, so they are loaded where the type checker does not follow.
const helpers = "../e2e";
const { LABEL, setUp, sums, trace } = await import(`${helpers}/labelling/scene.ts`);
const { Installation, PASSWORD } = await import(`${helpers}/support/installation.ts`);

const DELAY_MS = 200;

/** Times each key from the browser's own stamp on it to the first task after the frame that follows. */
const STOPWATCH = `
  window.timings = [];
  addEventListener("keydown", ({ key, timeStamp }) => {
    requestAnimationFrame(() => {
      const problem = document.querySelector(".task-slot:not(.prerendered) .task-problem")?.textContent;
      const channel = new MessageChannel();
      channel.port1.onmessage = () => timings.push({ key, problem, ms: performance.now() - timeStamp });
      channel.port2.postMessage(null);
    });
  }, true);`;

interface Timing {
  key: string;
  problem?: string;
  ms: number;
}

async function onScreen<T>(
  browser: Browser,
  scene: { solutions: unknown; protocol?: string; flags?: string[] },
  measure: (page: Page) => Promise<T>,
): Promise<T> {
  const stepmark = new Installation();
  try {
    await stepmark.start();
    const { ada } = await setUp(
      stepmark,
      scene.solutions,
      { protocol: scene.protocol },
      ...(scene.flags ?? []),
    );
    const context = await browser.newContext({
      baseURL: stepmark.url,
      viewport: { width: 1366, height: 800 },
    });
    const data = { secret: new URL(ada.link).hash.slice(1), password: PASSWORD };
    await context.request.post("/api/v1/links/use", { data });
    await context.addInitScript(STOPWATCH);
    const page = await context.newPage();
    await page.goto(LABEL);
    await page.getByRole("group", { name: "Step 1", exact: true }).waitFor();
    await page.waitForTimeout(1000);
    const result = await measure(page);
    await context.close();
    return result;
  } finally {
    await stepmark.dispose();
  }
}

async function timeKeys(page: Page, keys: string[], pauseMs: number): Promise<Timing[]> {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.waitForTimeout(pauseMs);
  }
  return page.evaluate("timings.splice(0)");
}

function summary(timings: Timing[]): object {
  const sorted = timings.map(({ ms }) => ms).sort((a, b) => a - b);
  const at = (share: number): number => Number(sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1));
  return { presses: sorted.length, "median ms": at(0.5), "p95 ms": at(0.95) };
}

async function timeEnter(page: Page): Promise<object> {
  const network = await page.context().newCDPSession(page);
  const conditions = { offline: false, latency: DELAY_MS, downloadThroughput: -1, uploadThroughput: -1 };
  await network.send("Network.emulateNetworkConditions", conditions);
  const timings = await timeKeys(page, Array(30).fill(["3", "Enter"]).flat(), 400);
  const stale = timings.filter(
    ({ key, problem }, index) => key === "Enter" && (!problem || problem === timings[index - 1]?.problem),
  );
  return {
    ...summary(timings.filter(({ key }) => key === "Enter")),
    "frames without a new task": stale.length,
  };
}

async function scriptSize(page: Page): Promise<object> {
  const loaded: string[] = await page.evaluate(
    `performance.getEntriesByType("resource").map(({ name }) => name)`,
  );
  const addresses = new Set(loaded.filter((address) => address.endsWith(".js")));
  const scripts = await Promise.all(
    [...addresses].map(async (address) => (await page.request.get(address)).body()),
  );
  const kB = (pack: (script: Buffer) => Buffer): number =>
    Math.round(scripts.reduce((sum, script) => sum + pack(script).length, 0) / 1000);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  return {
    files: scripts.length,
    "gzip kB": kB((script) => gzipSync(script, { level: 9 })),
    "brotli kB": kB((script) => brotliCompressSync(script, { params })),
  };
}

const folder = process.env.STEPMARK_PUBLIC_DATA;
const solutions = folder ? join(folder, "processbench-omnimath.json") : sums(40, 10);
const browser = await chromium.launch({ executablePath: findChromium() });
const rate = (count: number) => async (page: Page) =>
  summary(await timeKeys(page, Array(count).fill("1"), 100));
try {
  const [size, floor, enter] = await onScreen(
    browser,
    { solutions, flags: ["--without-labels"] },
    async (page) => [
      await scriptSize(page),
      summary(await timeKeys(page, Array(30).fill("y"), 100)),
      await timeEnter(page),
    ],
  );
  const protocol = "every-step";
  console.table({
    "A key that does nothing": floor,
    [`Enter to next task, ${DELAY_MS} ms of delay`]: enter,
    "Key to rating, 40 steps": await onScreen(browser, { solutions: sums(1, 40) }, rate(40)),
    "Key to rating, 500 steps": await onScreen(browser, { solutions: sums(1, 500) }, rate(100)),
    "Key to rating, trace of 501": await onScreen(browser, { solutions: [trace(125)], protocol }, rate(100)),
  });
  console.table({ "Script, panels included": size });
} finally {
  await browser.close();
}
