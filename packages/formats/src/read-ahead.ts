import type { ReadOptions } from "@stepmark/core";
import type { BadRow, Batches, Note, Row } from "./containers/container.ts";
import { peek, totalLength } from "./containers/peek.ts";
import { unwrap } from "./containers/unwrap.ts";
import { chooseReader, detectFormat } from "./detect-format.ts";
import { valueAt } from "./nested-paths.ts";

/** How many rows are read to detect the format and the columns. `FIRST_BATCHES` bounds their memory. */
export const FIRST_ROWS = 200;
const FIRST_BATCHES = 100;

/** `rows` are the first rows, for detection. `all` yields every row, those included. */
export async function readAhead(
  batches: Batches,
  note: Note,
  options: ReadOptions,
): Promise<{ rows: (Row | BadRow)[]; all: Batches; isUnwrapped?: true }> {
  const { head, all } = await peek(batches, (read) => {
    const count = totalLength(read);
    if (read.length < FIRST_BATCHES) return count >= FIRST_ROWS;
    // After a single row, read on: if it is the only one, it may be a wrapper around the records.
    return count > 1 || read.some((rows) => rows.some((row) => "cause" in row));
  });
  const rows = head.flat();
  const [only] = rows;
  if (!only || rows.length > 1 || "cause" in only || only.text === undefined) return { rows, all };

  const problemPath = options.fields?.problem;
  if (problemPath && typeof valueAt(only.value, problemPath) === "string") return { rows, all };
  const holdsText = Object.values(only.value).some((value) => typeof value === "string");
  const format = detectFormat([only.value], Object.keys(only.value));
  // The layouts of pandas have a table's columns too, but no text in them.
  const isRecord = format?.findTraces
    ? chooseReader([only.value], Object.keys(only.value), options) === format
    : format && (holdsText || !format.columns || format.prepare);
  const inner = isRecord ? null : unwrap(only.value, note);
  if (!inner) return { rows, all };
  async function* unwrapped(): Batches {
    yield inner ?? [];
  }
  return { rows: inner, all: unwrapped(), isUnwrapped: true };
}
