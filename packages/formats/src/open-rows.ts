import type { JsonObject, ReadOptions } from "@stepmark/core";
import { normaliseName } from "./column-names.ts";
import type { BadRow, Batches, Container, Note, Row } from "./containers/container.ts";
import { openContainer } from "./containers/open-container.ts";
import { peek, totalLength } from "./containers/peek.ts";
import type { Source } from "./contract.ts";
import { fromDatasetRows } from "./dataset/from-row.ts";
import { chooseReader } from "./detect-format.ts";
import { chosenPaths } from "./open-reader.ts";
import { FIRST_ROWS, readAhead } from "./read-ahead.ts";
import { READERS } from "./readers/index.ts";
import type { Reader } from "./readers/reader.ts";
import { SCORE_KEYS } from "./readers/scores.ts";

/** Traces are large, so fewer are read ahead. */
const FIRST_TRACES = 5;

/** Opens another file of the same import, by its path from this one. */
export type Link = (path: string) => Source | undefined;

export interface OpenedRows {
  container: Container;
  /** The first rows, for detection. `all` yields every row, those included. */
  rows: (Row | BadRow)[];
  all: Batches;
  isUnwrapped?: true;
  /** Set where the rows are the traces that this reader found. */
  reader?: Reader;
}

export function firstRecords(rows: (Row | BadRow)[]): JsonObject[] {
  return rows.flatMap((row) => ("value" in row ? [row.value] : [])).slice(0, FIRST_ROWS);
}

/** A file's rows, with one for each trace where a harness spreads a trace over many, or puts many in one. */
export async function openRows(
  source: Source,
  options: ReadOptions,
  note: Note,
  link?: Link,
): Promise<OpenedRows> {
  const opened = await openPlainRows(source, options, note);
  const records = firstRecords(opened.rows);
  if (records.length === 0) return opened;
  const reader = chooseReader(records, [...new Set(records.flatMap(Object.keys))], options);
  if (!reader.findTraces) return opened;

  let unread: OpenedRows | null = opened;
  let { container } = opened;
  const traces = reader.findTraces({
    note,
    async *rows() {
      const pass = unread ?? (await openPlainRows(source, options, note));
      [unread, container] = [null, pass.container];
      yield* pass.all;
    },
    linked: (path) => linkedRecords(link?.(path), options, note),
  });
  const { head, all } = await peek(traces, (batches) => totalLength(batches) >= FIRST_TRACES);
  const progress = (): number => container.progress();
  return { ...opened, container: { ...container, progress }, rows: head.flat(), all, reader };
}

async function openPlainRows(source: Source, options: ReadOptions, note: Note): Promise<OpenedRows> {
  const known = new Set(
    [
      ...READERS.flatMap((reader) => [...reader.keys, ...(reader.columns ?? [])]),
      ...SCORE_KEYS,
      ...chosenPaths(options),
    ].map(normaliseName),
  );
  const container = await openContainer(source, {
    note,
    encoding: options.encoding,
    isKnownColumn: (name) => known.has(normaliseName(name)),
  });
  return { container, ...(await readAhead(fromDatasetRows(container.batches), note, options)) };
}

async function linkedRecords(
  source: Source | undefined,
  { encoding }: ReadOptions,
  note: Note,
): Promise<JsonObject[]> {
  if (!source?.size) return [];
  const { batches } = await openContainer(source, { note, encoding, isKnownColumn: () => false });
  const records: JsonObject[] = [];
  for await (const batch of batches) {
    for (const row of batch) {
      if ("value" in row) records.push(row.value);
      else note("linked", `In a file that a trace refers to, ${row.place} ${row.cause}. It was left out.`);
    }
  }
  return records;
}
