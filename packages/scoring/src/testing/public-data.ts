import { readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.env.STEPMARK_PUBLIC_DATA;
export const hasPublicData = Boolean(folder);

function read(name) {
  return readFileSync(join(folder, name), "utf8");
}

export function readJson(name) {
  return JSON.parse(read(name));
}

export function readLines(name) {
  return read(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
