import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ReadOptions, SolutionRecord } from "@stepmark/core";
import { openFile, type ReadItem, type Source, WRITERS, type WriteOptions } from "../index.ts";

export const PUBLIC_DATA = process.env.STEPMARK_PUBLIC_DATA;

export const publicFile = (name: string) => readFileSync(join(PUBLIC_DATA ?? "", name));

export function sourceOf(content: string | Uint8Array): Source {
  const bytes = Buffer.from(content);
  return {
    size: bytes.length,
    read: async (position, length) => bytes.subarray(position, position + length),
  };
}

export const jsonLines = (...values: unknown[]) =>
  values.map((value) => `${JSON.stringify(value)}\n`).join("");

export async function readAll(content: string | Uint8Array, options: ReadOptions = {}) {
  const file = await openFile(sourceOf(content), options, { wholeFile: true });
  const items: ReadItem[] = [];
  for await (const item of file.items) items.push(item);
  const records = items.flatMap((item) => ("record" in item ? [item.record] : []));
  const invalid = items.flatMap((item) =>
    "invalid" in item ? [{ place: item.place, ...item.invalid }] : [],
  );
  return { ...file, items, records, invalid };
}

/** The records of a file that must have no invalid one. */
export async function recordsOf(content: string | Uint8Array, options: ReadOptions = {}) {
  const { records, invalid } = await readAll(content, options);
  if (invalid.length > 0) throw new Error(`Invalid records: ${JSON.stringify(invalid.slice(0, 3))}`);
  return records;
}

/** Records pass through JSON first, as they do in the database. */
export function writeAll(
  format: keyof typeof WRITERS,
  records: SolutionRecord[],
  options: Partial<WriteOptions> = {},
) {
  const writer = WRITERS[format].createWriter({ neutral: "positive", alternatives: false, ...options });
  const body = records.map((record) => writer.write(JSON.parse(JSON.stringify(record))));
  return writer.head + body.join("") + writer.tail();
}

export const textsOf = (record: SolutionRecord | undefined) => record?.steps?.map((step) => step.text);

export const ratingsOf = (record: SolutionRecord | undefined) =>
  record?.annotations[0]?.labels.steps.map((step) => step.rating);
