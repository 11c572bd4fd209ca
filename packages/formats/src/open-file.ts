import { type ReadOptions, type SolutionRecord, UserError } from "@stepmark/core";
import { columnRenamer, normaliseName } from "./column-names.ts";
import type { BadRow, Batches, Note, Row } from "./containers/container.ts";
import { openContainer } from "./containers/open-container.ts";
import type { OpenedFile, ReadItem, ScoresAlone, Source } from "./contract.ts";
import { chooseReader } from "./detect-format.ts";
import { emptyFile } from "./file-errors.ts";
import { FIRST_ROWS, readAhead } from "./read-ahead.ts";
import { catchFieldError, FieldError } from "./readers/fields.ts";
import { READERS } from "./readers/index.ts";
import { isScoreKey, SCORE_KEYS } from "./readers/scores.ts";
import { type ReadRow, withScores } from "./with-scores.ts";

const MAX_COLUMNS = 1000;

export async function openFile(source: Source, options: ReadOptions): Promise<OpenedFile> {
  const notes: string[] = [];
  const note = noteOnce(notes);
  const chosen = Object.values(options.fields ?? {}).flatMap((column) => column ?? []);
  const known = new Set(
    [
      ...READERS.flatMap((reader) => [...reader.keys, ...(reader.columns ?? [])]),
      ...SCORE_KEYS,
      ...chosen,
    ].map(normaliseName),
  );
  const container = await openContainer(source, {
    note,
    isKnownColumn: (name) => known.has(normaliseName(name)),
  });

  const { rows, all, isUnwrapped } = await readAhead(container.batches, note);
  const records = rows.flatMap((row) => ("value" in row ? [row.value] : [])).slice(0, FIRST_ROWS);
  if (records.length === 0) throw nothingReadable(rows[0] as BadRow | undefined);
  const columns = [...new Set(records.flatMap(Object.keys))].slice(0, MAX_COLUMNS);

  const reader = chooseReader(records, columns, options);
  const { scorer } = options;
  const rename = columnRenamer(columns, [...reader.keys, ...(scorer ? SCORE_KEYS : [])]);
  const rowReader = reader.open({
    options,
    firstRows: rename ? records.map(rename) : records,
    columns,
    note,
  });
  const readRow = scorer
    ? withScores(rowReader.read, scorer, reader.name === "stepmark", note)
    : rowReader.read;
  const read: ReadRow = rename ? (row) => readRow({ ...row, value: rename(row.value) }) : readRow;
  const scoreColumns = columns.filter(isScoreKey);
  if (!scorer && scoreColumns.length > 0) {
    note(
      "scores",
      `The file has scores (${scoreColumns.join(", ")}). They are kept, but are used only if you import it with their scorer's name (--scorer).`,
    );
  }
  return {
    format: reader.name,
    container: isUnwrapped ? container.name.replace(/^[^,]+/, "One JSON object") : container.name,
    columns,
    fields: rowReader.fields ?? null,
    split: rowReader.splits ? (options.split ?? "auto") : null,
    hasScores: scoreColumns.length > 0,
    protocol: rowReader.protocol ?? "first-error",
    notes,
    progress: container.progress,
    items: readItems(all, read),
  };
}

function noteOnce(notes: string[]): Note {
  const topics = new Set<string>();
  return (topic, text) => {
    if (!topics.has(topic)) notes.push(text);
    topics.add(topic);
  };
}

function nothingReadable(first: BadRow | undefined): UserError {
  if (!first) return emptyFile();
  return new UserError(
    first.code ?? "unreadable-file",
    `No record could be read: ${first.place} ${first.cause}.`,
  );
}

async function* readItems(batches: Batches, read: ReadRow): AsyncGenerator<ReadItem> {
  let position = 0;
  for await (const batch of batches) {
    for (const row of batch) {
      for (const item of itemsOf(row, read, position)) {
        position++;
        yield item;
      }
    }
  }
}

function itemsOf(row: Row | BadRow, read: ReadRow, position: number): ReadItem[] {
  const { place } = row;
  if ("cause" in row) return [{ position, place, invalid: { field: null, cause: row.cause } }];
  const outcomes = catchFieldError(() => read(row));
  if (!Array.isArray(outcomes)) return [toItem(outcomes, position, place)];
  return outcomes.map((outcome, index) => toItem(outcome, position + index, `${place}, sample ${index + 1}`));
}

function toItem(
  outcome: SolutionRecord | ScoresAlone | FieldError,
  position: number,
  place: string,
): ReadItem {
  if ("sampleId" in outcome) return { position, place, ...outcome };
  if (!(outcome instanceof FieldError)) return { position, place, record: outcome };
  return { position, place, invalid: { field: outcome.field || null, cause: outcome.message } };
}
