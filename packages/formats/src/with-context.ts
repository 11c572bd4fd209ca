/** Context, such as a question's options, becomes the end of the problem's text, and so part of its identity. */
import type { Json, JsonObject } from "@stepmark/core";
import { findColumn } from "./column-names.ts";
import { isObject } from "./json/parse-json.ts";
import { chosenColumn, OPTION_NAMES } from "./readers/column-mapping.ts";
import { asList, asObject, omit } from "./readers/fields.ts";
import { mapRecords, type ReaderContext, type ReadRow } from "./readers/reader.ts";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The mapped column, else one that holds options. */
export function findContext(context: ReaderContext): string | undefined {
  const { options, columns, firstRows } = context;
  if (options.fields?.context !== undefined) return chosenColumn(context, "context");
  const column = findColumn(columns, OPTION_NAMES);
  return column && firstRows.some((row) => optionLines(row[column] ?? null)?.length) ? column : undefined;
}

/** Columns A, B, C and so on, as spreadsheets of multiple-choice questions have. */
export function findOptionColumns({ options, columns }: ReaderContext): string[] {
  if (options.fields?.context !== undefined) return [];
  const found = LETTERS.map((letter) =>
    findColumn(columns, [letter, `option_${letter}`, `choice_${letter}`]),
  );
  const run = found.slice(0, found.includes(undefined) ? found.indexOf(undefined) : undefined) as string[];
  // In lower case, three are as likely to be the sides of a triangle.
  const fewest = run[0] === "a" ? 4 : 3;
  return run.length >= fewest && !run.some((column) => Object.values(options.fields ?? {}).includes(column))
    ? run
    : [];
}

/** Wraps a reader so that `columns` are shown with the problem: one of context, or one for each option. */
export function withContext(read: ReadRow, columns: string[]): ReadRow {
  return ({ place, value }) => {
    const lines = contextLines(value, columns);
    return mapRecords(read({ place, value: omit(value, columns) }), (record) => {
      if (lines.every((line) => record.problem.includes(line))) return record;
      return {
        ...record,
        problem: `${record.problem}\n\n${lines.join("\n")}`,
        formerProblem: record.problem,
      };
    });
  };
}

function contextLines(record: JsonObject, columns: string[]): string[] {
  const cells = columns.map((column) => record[column] ?? null);
  const value =
    cells.length > 1
      ? Object.fromEntries(cells.map((cell, index) => [LETTERS[index], cell]))
      : (cells[0] ?? null);
  if (value === null) return [];
  const isOptions = cells.length > 1 || findColumn(columns, OPTION_NAMES) !== undefined;
  const asText = (item: Json): string => (typeof item === "string" ? item.trim() : JSON.stringify(item));
  return (isOptions && optionLines(value)) || (asList(value) ?? [value]).map(asText);
}

/** Undefined for what only shares the name, such as a completion's `choices` or a sampler's `options`. */
function optionLines(value: Json): string[] | undefined {
  const options = labelledOptions(asList(value) ?? asObject(value) ?? value);
  if (!options)
    return typeof value === "string" && !asList(value) && !asObject(value) ? [value.trim()] : undefined;
  if (options.some(([, text]) => text === undefined || (typeof text === "object" && text !== null)))
    return undefined;
  const given = options
    .filter(([, text]) => text !== null)
    .map(([label, text]) => [label, String(text).trim()]);
  const hasOwnLabels = given.every(
    ([label, text]) => /^\(?(\w+)(?:[).:]|$)/.exec(text ?? "")?.[1]?.toUpperCase() === label,
  );
  return given.map(([label, text]) => (hasOwnLabels ? `${text}` : `${label}. ${text}`));
}

type Option = [label: string, text: Json | undefined];

function labelledOptions(value: Json): Option[] | undefined {
  const letter = (index: number): string => LETTERS[index] ?? String(index + 1);
  if (Array.isArray(value)) {
    return value.map((item, index) =>
      isObject(item)
        ? [String(item.label ?? letter(index)), "label" in item ? item.text : undefined]
        : [letter(index), item],
    );
  }
  if (!isObject(value)) return undefined;
  const { label, text } = value;
  // ARC's and CommonsenseQA's layout.
  if (Array.isArray(label) && Array.isArray(text))
    return text.map((item, index) => [String(label[index]), item]);
  return Object.keys(value).every((key) => /^\w$/.test(key)) ? Object.entries(value) : undefined;
}
