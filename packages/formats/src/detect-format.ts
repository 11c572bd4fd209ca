import { type JsonObject, UserError } from "@stepmark/core";
import { respeller } from "./column-names.ts";
import { READERS } from "./readers/index.ts";
import type { Reader } from "./readers/reader.ts";

export function readerNamed(name: string): Reader {
  const reader = READERS.find((candidate) => candidate.name === name);
  if (reader) return reader;
  const names = READERS.map((candidate) => candidate.name).join(", ");
  throw new UserError("unknown-format", `There is no format called "${name}". Choose one of: ${names}.`);
}

/** The format that most records match, so that one bad record cannot decide. */
export function detectFormat(records: JsonObject[], columns: string[]): Reader | undefined {
  let left = records;
  let best: { reader: Reader; count: number } | undefined;
  for (const reader of READERS) {
    const respell = respeller(columns, reader.keys);
    const others = left.filter((record) => !reader.matches(respell ? respell(record) : record));
    const count = left.length - others.length;
    if (count > (best?.count ?? 0)) best = { reader, count };
    left = others;
  }
  return best?.reader;
}
