import { readFileSync } from "node:fs";
import { join } from "node:path";

const FILES = {
  "MATH-500": ["math500.jsonl"],
  ProcessBench: ["processbench-gsm8k.json", "processbench-omnimath.json"],
  PRM800K: ["prm800k-phase1-test.jsonl", "prm800k-phase2-sample.jsonl", "prm800k-scored-sample.json"],
};
const TEXT_KEYS = new Set([
  "problem",
  "solution",
  "steps",
  "text",
  "ground_truth_solution",
  "pre_generated_steps",
]);

/** Every problem, reference solution, step and alternative in the public files, once each, by data set. */
export function publicTexts(folder: string): [name: string, texts: string[]][] {
  return Object.entries(FILES).map(([name, files]) => [
    name,
    [...new Set(files.flatMap((file) => stringsUnder(readRecords(folder, file), TEXT_KEYS)))],
  ]);
}

export function readRecords(folder: string, file: string): unknown {
  const content = readFileSync(join(folder, file), "utf8").trim();
  return file.endsWith(".jsonl") ? content.split("\n").map((line) => JSON.parse(line)) : JSON.parse(content);
}

export function stringsUnder(value: unknown, keys: Set<string>, key = ""): string[] {
  if (typeof value === "string") return keys.has(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => stringsUnder(item, keys, key));
  return Object.entries(value ?? {}).flatMap(([name, item]) => stringsUnder(item, keys, name));
}
