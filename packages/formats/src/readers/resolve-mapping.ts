/** Decides which column holds each part, where names alone would mislead, and says what it assumed. */
import type { JsonObject, TableField } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import { isMessage } from "../containers/json-row.ts";
import {
  COLUMN_ALIASES,
  type Mapping,
  mapColumns,
  REFERENCE_NAMES,
  THINKING_NAMES,
} from "./column-mapping.ts";
import { asList } from "./fields.ts";
import type { ReaderContext } from "./reader.ts";

const OUTPUT_NAME = /response|output|generat|completion|attempt|trace|trajectory|model/i;
const ABOUT_SOLUTION = /judg|critic|critiq|review|verif|eval|grad|feedback|prompt/i;
/** More than a final answer or a model's name has. */
const MANY_WORDS = 12;

export function resolveMapping(context: ReaderContext, names: Record<TableField, string[]>): Mapping {
  const { firstRows, note, options } = context;
  const fields = mapColumns(context, names);
  const { id, answer } = fields;
  const isFree = (part: TableField): boolean => options.fields?.[part] === undefined;

  if (fields.solution && isFree("solution")) fields.solution = findOutput(context, fields, fields.solution);
  const thinking = options.split === "reasoning" && isFree("thinking") && findThinking(context, fields);
  if (thinking) fields.thinking = thinking;
  if (
    answer &&
    isFree("answer") &&
    isFree("expectedAnswer") &&
    !fields.expectedAnswer &&
    findColumn([answer], ["answer", "final_answer"])
  ) {
    fields.expectedAnswer = answer;
    delete fields.answer;
    note(
      "answer",
      `"${answer}" was taken as the expected answer. If it is the model's answer, change the mapping.`,
    );
  }
  const ids = id && isFree("id") ? firstRows.flatMap((row) => row[id] ?? []) : [];
  if (new Set(ids).size < ids.length) {
    delete fields.id;
    note("id", `"${id}" repeats, so it was kept as metadata and not taken as the sample's id.`);
  }
  for (const part of ["problem", "solution"] as const) {
    const taken = fields[part];
    if (taken === undefined || !isFree(part)) continue;
    // A column of another name is not what the aliases preferred, and `findOutput` has said why.
    if (!findColumn([taken], names[part])) continue;
    const differing = context.columns.filter((column) => firstRows.some((row) => row[column] !== row[taken]));
    const otherMatch = findColumn(
      differing.filter((column) => !Object.values(fields).includes(column)),
      COLUMN_ALIASES[part],
    );
    if (otherMatch)
      note(part, `"${taken}" was taken as the ${part}, although there is also "${otherMatch}".`);
  }
  return fields;
}

/** `solution` is as often the reference as the model's. A reference has no thinking, so a column that has is taken instead. */
function findOutput({ columns, firstRows, note }: ReaderContext, fields: Mapping, solution: string): string {
  const texts = (column: string): string[] =>
    firstRows.flatMap((row) => (typeof row[column] === "string" ? row[column] : []));
  const thinks = (column: string): boolean => texts(column).some((text) => text.includes("</think>"));
  if (thinks(solution) || !findColumn([solution], REFERENCE_NAMES)) return solution;
  const free = columns.filter(
    (column) => !Object.values(fields).includes(column) && !findColumn([column], THINKING_NAMES),
  );
  // A judge's verdict on the solution has thinking too.
  const others = free.filter((column) => !ABOUT_SOLUTION.test(column));
  const output = others.find(thinks);
  if (output) {
    note(
      "output",
      `"${output}" holds a model's thinking, so it was taken as the solution to rate, and "${solution}" as the reference. To rate "${solution}", map it (--field solution=${solution}).`,
    );
    return output;
  }
  const hasWords = (text: string): boolean => text.split(/\s+/, MANY_WORDS).length === MANY_WORDS;
  const likely = others.find((column) => OUTPUT_NAME.test(column) && texts(column).some(hasWords));
  if (likely)
    note(
      "output",
      `"${solution}" was taken as the solution to rate, but may be the reference. If "${likely}" is the model's, map it (--field solution=${likely}).`,
    );
  return solution;
}

/** A column of thinking has the solution's shape: a text beside a reply, or a list beside a list of samples. */
function findThinking({ columns, firstRows }: ReaderContext, fields: Mapping): string | undefined {
  const free = columns.filter((column) => !Object.values(fields).includes(column));
  const column = findColumn(free, THINKING_NAMES);
  const fits = (row: JsonObject): boolean => {
    const [thinking = null, solution] = [row[column ?? ""], asList(row[fields.solution ?? ""])];
    const isList = solution !== undefined && !solution.some(isMessage);
    return (
      thinking === null ||
      (isList ? asList(thinking)?.length === solution.length : typeof thinking === "string")
    );
  };
  return firstRows.every(fits) ? column : undefined;
}
