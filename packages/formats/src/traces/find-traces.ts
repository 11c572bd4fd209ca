/** The first stage: turns a file's rows into one row for each trace. */
import type { JsonObject } from "@stepmark/core";
import type { BadRow, Batches, Note, Row } from "../containers/container.ts";
import { unpacksTooLarge } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";

export interface TraceFile {
  note: Note;
  /** The file's rows, from the start each time. */
  rows(): Batches;
  /** The records of another file of the same import, which is then not imported by itself. Empty if it is absent. */
  linked(path: string): Promise<JsonObject[]>;
}

/** For a file whose rows each hold one or more traces. */
export async function* splitRows(
  file: TraceFile,
  split: (value: JsonObject) => JsonObject[] | Promise<JsonObject[]>,
): Batches {
  for await (const batch of file.rows()) {
    const rows: (Row | BadRow)[] = [];
    for (const row of batch) {
      if ("cause" in row) {
        rows.push(row);
        continue;
      }
      const traces = await split(row.value);
      for (const [index, value] of traces.entries())
        rows.push({ place: traces.length > 1 ? `${row.place}, trace ${index + 1}` : row.place, value });
    }
    yield rows;
  }
}

/** A line, event or span, with the id of its trace. */
export type Part = [traceId: string, part: JsonObject];

/**
 * For a file whose traces are spread over rows, perhaps interleaved. A first pass finds where each trace ends, so
 * that only the open ones are held. A row for which `partsOf` gives null is a whole trace.
 */
export async function* gatherRows(
  file: TraceFile,
  partsOf: (value: JsonObject) => Part[] | null,
  join: (parts: JsonObject[]) => JsonObject | Promise<JsonObject>,
): Batches {
  const lastRows = new Map<string, number>();
  let index = 0;
  for await (const batch of file.rows()) {
    for (const row of batch) {
      if ("value" in row) for (const [id] of partsOf(row.value) ?? []) lastRows.set(id, index);
      index++;
    }
  }

  const open = new Map<string, { place: string; parts: JsonObject[]; size: number }>();
  let held = 0;
  index = 0;
  for await (const batch of file.rows()) {
    const rows: (Row | BadRow)[] = [];
    for (const row of batch) {
      const parts = "value" in row ? partsOf(row.value) : null;
      if (!parts) rows.push(row);
      const share = "value" in row ? (row.text?.length ?? 0) / (parts?.length ?? 1) : 0;
      for (const [id, part] of parts ?? []) {
        const trace = open.get(id) ?? {
          place: id ? `${row.place}, trace ${id}` : `${row.place} onwards`,
          parts: [],
          size: 0,
        };
        open.set(id, trace);
        trace.parts.push(part);
        trace.size += share;
        held += share;
      }
      if (held > LIMITS.inMemoryBytes)
        throw unpacksTooLarge(
          "What must be held of the traces",
          LIMITS.inMemoryBytes,
          "Sort the file by trace.",
        );
      for (const [id] of parts ?? []) {
        const trace = open.get(id);
        if (!trace || lastRows.get(id) !== index) continue;
        open.delete(id);
        held -= trace.size;
        rows.push({ place: trace.place, value: await join(trace.parts) });
      }
      index++;
    }
    yield rows;
  }
}
