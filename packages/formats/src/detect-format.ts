import { type JsonObject, type ReadOptions, UserError } from "@stepmark/core";
import { columnRenamer } from "./column-names.ts";
import { READERS } from "./readers/index.ts";
import type { Reader } from "./readers/reader.ts";

function readerNamed(name: string): Reader {
  const reader = READERS.find((candidate) => candidate.name === name);
  if (reader) return reader;
  const names = READERS.map((candidate) => candidate.name).join(", ");
  throw new UserError("unknown-format", `There is no format called "${name}". Choose one of: ${names}.`);
}

/** The named format, else the detected one. Falls back to `table` if that ignores the given column mapping. */
export function chooseReader(records: JsonObject[], columns: string[], options: ReadOptions): Reader {
  if (options.format !== undefined) return readerNamed(options.format);
  const detected = detectFormat(records, columns);
  const { solution, ...others } = options.fields ?? {};
  const isMapped = Boolean(solution) || Object.keys(others).length > 0;
  const takesMapping = detected?.columns && !(solution && detected.name === "problems");
  return detected && (takesMapping || !isMapped) ? detected : readerNamed("table");
}

/** The format that most records match, so that one bad record cannot decide. */
export function detectFormat(records: JsonObject[], columns: string[]): Reader | undefined {
  // An export carries unknown keys from any format, so it is looked for first.
  if (
    records.every(
      (record) => Array.isArray(record.annotations) && "is_correct" in record && "steps" in record,
    )
  ) {
    return readerNamed("stepmark");
  }
  let left = records;
  let best: { reader: Reader; count: number } | undefined;
  for (const reader of READERS) {
    const rename = columnRenamer(columns, reader.keys);
    const others = left.filter((record) => !reader.matches(rename ? rename(record) : record));
    const count = left.length - others.length;
    if (count > (best?.count ?? 0)) best = { reader, count };
    left = others;
  }
  return best?.reader;
}
