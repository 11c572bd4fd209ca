/**
 * Measures search on real text, which has far more different trigrams than the made-up text of scale.ts.
 * Usage: npm run build && STEPMARK_PUBLIC_DATA=folder npx tsx bench/search.ts [SOLUTIONS]
 */
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatBytes, formatNumber, seededRandom } from "@stepmark/core";
import { DATABASE_FILE } from "@stepmark/db";
import { command } from "./lib/program.ts";
import { during } from "./scale/jobs.ts";
import { search } from "./scale/pages.ts";
import { staffAndServe } from "./scale/project.ts";
import { atTargetSize, row, size } from "./scale/results.ts";
import { indexed, indexingBegun } from "./scale/search-index.ts";

const folder = process.env.STEPMARK_PUBLIC_DATA;
if (!folder)
  throw new Error("Set STEPMARK_PUBLIC_DATA to the folder of ProcessBench's and MATH-500's files.");
const read = (name: string): string => readFileSync(join(folder, name), "utf8");
const data = mkdtempSync(join(tmpdir(), "stepmark-bench-"));
process.on("exit", () => rmSync(data, { recursive: true, force: true }));
const bytes = (): number => statSync(join(data, DATABASE_FILE)).size;

// ProcessBench's solutions, over and over, each under a number of its own.
const solutions = ["omnimath", "gsm8k"].flatMap(
  (part) => JSON.parse(read(`processbench-${part}.json`)) as { problem: string; steps: string[] }[],
);
const file = join(data, "solutions.jsonl");
for (let index = 0; index < size; index++) {
  const { problem, steps } = solutions[index % solutions.length] as (typeof solutions)[number];
  // The clients rate four steps.
  const padded = [...steps, ...Array(Math.max(0, 4 - steps.length)).fill("So it is.")];
  appendFileSync(file, `${JSON.stringify({ problem: `${index}. ${problem}`, steps: padded })}\n`);
}

// One to five words in a row from each of MATH-500's solutions. Some are common in ProcessBench, and most absent.
const random = seededRandom(1);
const phrases = read("math500.jsonl")
  .trim()
  .split("\n")
  .map((line, index) => {
    const words = (JSON.parse(line) as { solution: string }).solution.split(/\s+/);
    const start = Math.floor(random() * Math.max(1, words.length - 5));
    return words.slice(start, start + 1 + (index % 5)).join(" ");
  });

const { server, admin, clients } = await staffAndServe(data);
await command(data, "import", file, "--project", "p");
const before = bytes();
await indexingBegun(data);
const began = performance.now();
await during(clients, "indexing", indexed(data));
const seconds = (performance.now() - began) / 1000;
row(
  `Indexing ${formatNumber(size)} solutions`,
  `${seconds.toFixed(0)} s, ${formatBytes(bytes() - before)}`,
  `a database of ${formatBytes(before)}`,
);

const times: [number, string][] = [];
for (const phrase of phrases) {
  const start = performance.now();
  await search(admin, `q=${encodeURIComponent(phrase)}`);
  times.push([performance.now() - start, phrase]);
}
await server.stop();
times.sort(([a], [b]) => a - b);
for (const [name, rank] of [
  ["median", 0.5],
  ["99th percentile", 0.99],
  ["slowest", 1],
] as const) {
  const [ms = Number.NaN, phrase = ""] = times[Math.ceil(rank * times.length) - 1] ?? [];
  row(`Search, ${name} of ${times.length}`, `${ms.toFixed(0)} ms`, phrase, atTargetSize("1.5 s", ms < 1500));
}
