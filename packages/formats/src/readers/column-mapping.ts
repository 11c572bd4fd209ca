import { type Json, type JsonObject, type MappedField, type TableField, UserError } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import { listPaths } from "../nested-paths.ts";
import { asExtra, asObject, omit } from "./fields.ts";
import type { ReaderContext } from "./reader.ts";
import { isScoreKey } from "./scores.ts";

export type Mapping = Partial<Record<MappedField, string>>;

/** The column names recognised for each field, in order of preference. */
export const COLUMN_ALIASES: Record<TableField, string[]> = {
  problem: ["problem", "question", "prompt", "instruction", "input", "query"],
  solution: [
    "steps",
    "response",
    "completion",
    "output",
    "model_response",
    "model_output",
    "model_solution",
    "generated_solution",
    "solution",
    "reasoning",
  ],
  // Unasked, it is read only by the `reasoning` split, which looks for `THINKING_NAMES`.
  thinking: [],
  expectedAnswer: [
    "ground_truth_answer",
    "expected_answer",
    "gt",
    "ground_truth",
    "gold_answer",
    "reference_answer",
    "correct_answer",
    "target",
  ],
  answer: [
    "pred",
    "prediction",
    "predicted_answer",
    "model_answer",
    "extracted_answer",
    "answer",
    "final_answer",
  ],
  isCorrect: ["is_correct", "correct", "final_answer_correct", "correctness"],
  id: ["id", "sample_id", "solution_id"],
};
export const THINKING_NAMES = [
  "thinking",
  "reasoning_content",
  "reasoning",
  "message_thinking",
  "thought",
  "thoughts",
];
export const REFERENCE_NAMES = ["ground_truth_solution", "reference_solution", "gt_cot", "solution"];
export const OPTION_NAMES = ["options", "choices", "answer_choices", "answer_options"];
export const ALL_ALIASES = [...new Set([...Object.values(COLUMN_ALIASES).flat(), ...REFERENCE_NAMES])];

export function hasColumn(record: JsonObject, names: readonly string[]): boolean {
  return findColumn(Object.keys(record), names) !== undefined;
}

/** The column that the user chose for a field. Throws if the file has none of that name. */
export function chosenColumn(context: ReaderContext, part: MappedField): string | undefined {
  const chosen = context.options.fields?.[part];
  if (chosen === undefined || chosen === null) return undefined;
  const column = findColumn(context.columns, [chosen]);
  if (column !== undefined) return column;
  throw new UserError("unknown-column", `The file has no column "${chosen}". ${listColumns(context)}`);
}

/** The user's choice for each field, else the first unused column that has one of its aliases. */
export function mapColumns(context: ReaderContext, names: Partial<Record<TableField, string[]>>): Mapping {
  const { columns, options } = context;
  const mapping: Mapping = {};
  const parts = Object.keys(names) as TableField[];
  for (const part of parts) {
    const column = chosenColumn(context, part);
    if (column !== undefined) mapping[part] = column;
  }
  for (const part of parts) {
    const free = columns.filter((column) => !Object.values(mapping).includes(column));
    const column = options.fields?.[part] === undefined ? findColumn(free, names[part] ?? []) : undefined;
    if (column !== undefined) mapping[part] = column;
  }
  return mapping;
}

export function missingColumn(part: "problem" | "solution", context: ReaderContext): UserError {
  const otherwise =
    part === "solution" ? ', or choose the format "problems" to import the problems alone' : "";
  return new UserError(
    "missing-column",
    `No column was recognised as the ${part}. ${listColumns(context)} Say which one holds the ${part} (--field ${part}=PATH)${otherwise}.`,
  );
}

function listColumns(context: ReaderContext): string {
  const columns = [...new Set([...context.columns, ...listPaths(context.firstRows)])];
  const shown = columns.slice(0, 30).map((column) => JSON.stringify(column.slice(0, 40)));
  return `The columns are ${shown.join(", ")}${columns.length > shown.length ? " and more" : ""}.`;
}

const MAX_METADATA_LENGTH = 200;

/** A `metadata` object and short plain values become metadata, which can be filtered by. The rest goes in `extra`. */
export function toMetadataAndExtra(unmapped: JsonObject): { metadata: JsonObject; extra?: JsonObject } {
  const given = asObject(unmapped.metadata);
  const entries = Object.entries(given ? omit(unmapped, ["metadata"]) : unmapped);
  const metadata = { ...Object.fromEntries(entries.filter(isMetadata)), ...given };
  return { metadata, ...asExtra(Object.fromEntries(entries.filter((entry) => !isMetadata(entry)))) };
}

function isMetadata([key, value]: [string, Json]): boolean {
  if (isScoreKey(key) || typeof value === "object") return false;
  return typeof value !== "string" || value.length <= MAX_METADATA_LENGTH;
}
