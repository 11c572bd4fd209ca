import { type JsonObject, type ReadOptions, UserError } from "@stepmark/core";
import { columnRenamer, findColumn } from "./column-names.ts";
import { omit } from "./readers/fields.ts";
import { READERS } from "./readers/index.ts";
import type { Reader } from "./readers/reader.ts";
import { stepmark } from "./readers/stepmark.ts";

/** An export's unknown keys were left as they are when it was first imported, and must come back so. */
const EXPORT: Reader = { ...stepmark, findsLabels: false, defaults: { fields: { context: null } } };

function readerNamed(name: string): Reader {
  const reader = READERS.find((candidate) => candidate.name === name);
  if (reader) return reader;
  const names = READERS.map((candidate) => candidate.name).join(", ");
  throw new UserError("unknown-format", `There is no format called "${name}". Choose one of: ${names}.`);
}

/** The named format, else the detected one. Falls back to `table` if that ignores the given column mapping. */
export function chooseReader(records: JsonObject[], columns: string[], options: ReadOptions): Reader {
  if (options.format === "stepmark" && records.every(isExport)) return EXPORT;
  if (options.format !== undefined) return readerNamed(options.format);
  const { solution, context, firstError, ratings, ...others } = options.fields ?? {};
  // These are read around any format's reader, which never sees their columns.
  const added = [context, firstError, ratings].flatMap((name) => (name && findColumn(columns, [name])) || []);
  const detected = detectFormat(
    records.map((record) => omit(record, added)),
    columns,
  );
  const isMapped = Boolean(solution) || Object.keys(others).length > 0;
  const takesMapping = detected?.columns && !((solution || others.thinking) && detected.name === "problems");
  return detected && (takesMapping || !isMapped) ? detected : readerNamed("table");
}

function isExport(record: JsonObject): boolean {
  return Array.isArray(record.annotations) && "is_correct" in record && "steps" in record;
}

/** Whether the records are Stepmark's own export or PRM800K, where no other column can change the reading. */
export function isFullySpecified(records: JsonObject[]): boolean {
  return records.every(isExport) || records.every((record) => readerNamed("prm800k").matches(record, []));
}

/** The format that most records match, so that one bad record cannot decide. */
export function detectFormat(records: JsonObject[], columns: string[]): Reader | undefined {
  // An export carries unknown keys from any format, so it is looked for first.
  if (records.every(isExport)) return EXPORT;
  let left = records;
  let best: { reader: Reader; count: number } | undefined;
  for (const reader of READERS) {
    const rename = columnRenamer(columns, reader.keys);
    const others = left.filter((record) => !reader.matches(rename ? rename(record) : record, columns));
    const count = left.length - others.length;
    if (count > 0 && reader.isDecidedByOne) return reader;
    if (count > (best?.count ?? 0)) best = { reader, count };
    left = others;
  }
  return best?.reader;
}
