import { type ReadOptions, type SolutionRecord, UserError } from "@stepmark/core";
import type { BadRow, Batches, Note, Row } from "./containers/container.ts";
import type { ForStoredSample, OpenedFile, ReadItem, Source } from "./contract.ts";
import { type CountedWarnings, countWarning, describeCounted } from "./counted-warnings.ts";
import { chooseReader, isFullySpecified } from "./detect-format.ts";
import { emptyFile } from "./file-errors.ts";
import { LABEL_COLUMNS } from "./labels/map-labels.ts";
import { listPaths } from "./nested-paths.ts";
import { chosenPaths, openReader } from "./open-reader.ts";
import { firstRecords, type Link, openRows } from "./open-rows.ts";
import { catchFieldError, FieldError } from "./readers/fields.ts";
import type { ReadRow } from "./readers/reader.ts";
import { isScoreKey } from "./readers/scores.ts";
import { ReasoningTally } from "./split/long-reasoning.ts";
import { Survey } from "./survey-file.ts";

export interface SurveyOptions {
  /** Surveys the whole file for columns and labels. Otherwise that is done only if its start lacks a mapped column. */
  wholeFile?: boolean;
  /** Called often while the whole file is surveyed. It may throw, to cancel. */
  onProgress?: () => void;
}

/** What a file that is one of several shares with the others. */
interface Among {
  name: string;
  counted: CountedWarnings;
  reasoning: ReasoningTally;
  link: Link;
}

export async function openFile(
  source: Source,
  options: ReadOptions,
  { wholeFile = false, onProgress, among }: SurveyOptions & { among?: Among } = {},
): Promise<OpenedFile> {
  const notes: string[] = [];
  const note = noteOnce(notes);
  let opened = await openRows(source, options, note, among?.link);
  const records = firstRecords(opened.rows);
  if (records.length === 0) throw nothingReadable(opened.rows[0] as BadRow | undefined);

  const chosen = chosenPaths(options);
  const survey = new Survey(records, [...new Set([...chosen, ...Object.values(LABEL_COLUMNS)])]);
  const lacksChosen = chosen.some((path) => !survey.spellings.has(path));
  const isFixed = opened.reader !== undefined || isFullySpecified(records);
  if (lacksChosen || (wholeFile && (chosen.length > 0 || !isFixed))) {
    await survey.readAll(opened.all, onProgress);
    opened = await openRows(source, options, note, among?.link);
  }

  const { columns, examples } = survey;
  const { container, all, isUnwrapped } = opened;
  const reader = opened.reader ?? chooseReader(examples, columns, options);
  const counted: CountedWarnings = among?.counted ?? new Map();
  let place = "";
  const count = (text: string): void => countWarning(counted, text, place);
  const reasoning = among?.reasoning ?? new ReasoningTally();
  const rowReader = openReader(reader, survey, options, { note, count, reasoning });
  const hasMessages = Boolean(rowReader.hasMessages);
  const scoreColumns = columns.filter(isScoreKey);
  if (!options.scorer && scoreColumns.length > 0) {
    note(
      "scores",
      `The file has scores (${scoreColumns.join(", ")}). They are kept, but are used only if you import it with their scorer's name (--scorer).`,
    );
  }
  return {
    format: reader.name,
    container: isUnwrapped ? container.name.replace(/^[^,]+/, "One JSON object") : container.name,
    columns,
    listPaths: () => listPaths(examples),
    fields: rowReader.fields ?? null,
    isTable: reader.columns !== undefined,
    labelReading: rowReader.labelReading,
    outcomeLike: rowReader.outcomeLike,
    split: rowReader.splits ? (options.split ?? "auto") : (hasMessages && options.split) || null,
    hasMessages,
    suggestedSplit: () => (reasoning.isLong ? "reasoning" : null),
    hasScores: scoreColumns.length > 0 || Boolean(rowReader.hasScores),
    protocol: rowReader.protocol ?? "first-error",
    notes,
    unusedLabels: () => rowReader.unusedLabels.keys,
    warnings: () => [
      ...rowReader.unusedLabels.describe(),
      ...(among ? [] : [...describeCounted(counted), ...reasoning.describe()]),
    ],
    progress: container.progress,
    items: readItems(among ? withFileName(all, among.name) : all, (row) => {
      place = row.place;
      return rowReader.read(row);
    }),
  };
}

async function* withFileName(batches: Batches, name: string): Batches {
  for await (const batch of batches) yield batch.map((row) => ({ ...row, place: `${name}, ${row.place}` }));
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
  outcome: SolutionRecord | ForStoredSample | FieldError,
  position: number,
  place: string,
): ReadItem {
  if ("sampleId" in outcome) return { position, place, ...outcome };
  if (!(outcome instanceof FieldError)) return { position, place, record: outcome };
  return { position, place, invalid: { field: outcome.field || null, cause: outcome.message } };
}
