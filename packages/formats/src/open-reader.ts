/** Builds the function that reads a row: a format's reader, inside the stages that all formats share. */
import type { JsonObject, LabelReading, ReadOptions, SolutionRecord } from "@stepmark/core";
import { columnRenamer, findColumn } from "./column-names.ts";
import type { Note } from "./containers/container.ts";
import { LABEL_COLUMNS, mapLabels } from "./labels/map-labels.ts";
import { UnusedLabels } from "./labels/unused-labels.ts";
import { withLabels } from "./labels/with-labels.ts";
import { replaceLoneSurrogates } from "./lone-surrogates.ts";
import { liftPaths } from "./nested-paths.ts";
import type { Mapping } from "./readers/column-mapping.ts";
import { catchFieldError, FieldError } from "./readers/fields.ts";
import { type Count, mapRecords, type Reader, type ReadRow, type RowReader } from "./readers/reader.ts";
import { SCORE_KEYS } from "./readers/scores.ts";
import type { ReasoningTally } from "./split/long-reasoning.ts";
import { withSplitMessages } from "./split/split-messages.ts";
import type { Survey } from "./survey-file.ts";
import { findContext, findOptionColumns, withContext } from "./with-context.ts";
import { findImageColumn, withImages } from "./with-images.ts";
import { withScores } from "./with-scores.ts";

export interface OpenedReader extends RowReader {
  labelReading: LabelReading;
  outcomeLike: string | null;
  unusedLabels: UnusedLabels;
}

export function chosenPaths({ fields }: ReadOptions): string[] {
  return Object.values(fields ?? {}).flatMap((path) => path ?? []);
}

export function openReader(
  reader: Reader,
  survey: Survey,
  given: ReadOptions,
  { note, count, reasoning }: { note: Note; count: Count; reasoning: ReasoningTally },
): OpenedReader {
  const rename = columnRenamer(survey.columns, [...reader.keys, ...(given.scorer ? SCORE_KEYS : [])]);
  const nested = chosenPaths(given).filter(
    (path) => path.includes(".") && !findColumn(survey.columns, [path]),
  );
  function toColumns(record: JsonObject, counter: Count): JsonObject | JsonObject[] {
    const renamed = rename ? rename(record) : record;
    const prepared = reader.prepare ? reader.prepare(renamed, counter) : renamed;
    if (nested.length === 0) return prepared;
    return Array.isArray(prepared)
      ? prepared.map((each) => liftPaths(each, nested))
      : liftPaths(prepared, nested);
  }

  const firstRows = survey.examples.flatMap((record): JsonObject[] => {
    const prepared = catchFieldError<JsonObject | JsonObject[]>(() => toColumns(record, () => {}));
    if (prepared instanceof FieldError) return [rename?.(record) ?? record];
    return Array.isArray(prepared) ? prepared : [prepared];
  });
  const allKeys = Object.fromEntries(survey.columns.map((column) => [column, null]));
  const columns = [...new Set([rename?.(allKeys) ?? allKeys, ...firstRows].flatMap(Object.keys))];
  const options = withDefaults(given, reader.defaults ?? {}, columns);
  const context = { options, firstRows, columns, note, count };

  const rowReader = reader.open(context);
  const labels = mapLabels(context, reader, rowReader.fields ?? {}, (column) => {
    const watched = [...chosenPaths(given), ...Object.values(LABEL_COLUMNS)];
    return survey.spellings.get(findColumn(watched, column ? [column] : []) ?? "") ?? new Set();
  });
  const contextColumn = findContext(context);
  const contextColumns = contextColumn ? [contextColumn] : findOptionColumns(context);
  const imageColumn = findImageColumn(context);
  const added: Mapping = {
    ...(contextColumn && { context: contextColumn }),
    ...(imageColumn && { images: imageColumn }),
    ...labels.fields,
  };

  let read = rowReader.read;
  const { split } = options;
  if (rowReader.hasMessages && split && split !== "none") read = withSplitMessages(read, split, count);
  const maySuggestSplit = !split && (rowReader.splits || rowReader.hasMessages);
  if (options.fields?.images !== null) read = withImages(read, options.fields?.images && imageColumn);
  if (contextColumns.length > 0) read = withContext(read, contextColumns);
  if (Object.keys(labels.fields).length > 0) read = withLabels(read, labels, reader.reasonColumn);
  if (options.scorer) read = withScores(read, options.scorer, reader.name === "stepmark", note);

  const unusedLabels = new UnusedLabels(reader.prepare || reader.findTraces ? reader.keys : []);
  const readColumns: ReadRow = (row) =>
    mapRecords(read(row), (record) => {
      unusedLabels.add(record, row.value);
      // Other cuts would not fit the labels that a record has.
      if (maySuggestSplit && record.annotations.length === 0) reasoning.add(record);
      return replaceLoneSurrogates(options.labelsBy ? markLabels(record, options.labelsBy) : record, count);
    });
  return {
    ...rowReader,
    fields: rowReader.fields || Object.keys(added).length > 0 ? { ...rowReader.fields, ...added } : undefined,
    labelReading: labels.reading,
    outcomeLike: labels.outcomeLike,
    unusedLabels,
    read(row) {
      const value = toColumns(row.value, count);
      if (!Array.isArray(value)) return readColumns(value === row.value ? row : { ...row, value });
      return value.map((each) =>
        catchFieldError(() => readColumns({ place: row.place, value: each }) as SolutionRecord),
      );
    },
  };
}

function withDefaults(given: ReadOptions, defaults: ReadOptions, columns: string[]): ReadOptions {
  const taken = chosenPaths(given);
  const fields = Object.entries(defaults.fields ?? {}).filter(
    ([, column]) => column === null || (columns.includes(column) && !findColumn(taken, [column])),
  );
  const chosen = Object.entries(given).filter(([, value]) => value !== undefined);
  return {
    ...defaults,
    ...Object.fromEntries(chosen),
    fields: { ...Object.fromEntries(fields), ...given.fields },
  };
}

function markLabels(record: SolutionRecord, labelsBy: LabelReading["labelsBy"]): SolutionRecord {
  const [from, to] = labelsBy === "model" ? (["work", "model"] as const) : (["model", "work"] as const);
  const annotations = record.annotations.map((each) => (each.kind === from ? { ...each, kind: to } : each));
  return { ...record, annotations };
}
