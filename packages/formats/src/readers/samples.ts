import type { Json, JsonObject } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import { LIMITS } from "../limits.ts";
import { COLUMN_ALIASES, hasColumn, missingColumn, THINKING_NAMES } from "./column-mapping.ts";
import { asList, catchFieldError, FieldError, list } from "./fields.ts";
import { mapRows } from "./mapped-row.ts";
import type { Reader } from "./reader.ts";

const NAMES = {
  ...COLUMN_ALIASES,
  solution: [
    "response",
    "responses",
    "completions",
    "outputs",
    "generations",
    "solutions",
    "samples",
    "code",
  ],
  answer: ["preds", "predictions", ...COLUMN_ALIASES.answer],
  // A line's id identifies the problem, not one of its samples.
  id: [],
};

export const samples: Reader = {
  name: "samples",
  title: "Several samples a line (Qwen2.5-Math)",
  keys: [],
  columns: NAMES.solution,
  matches(record) {
    const column = findColumn(Object.keys(record), NAMES.solution);
    const isTexts = column !== undefined && asList(record[column])?.some((item) => typeof item === "string");
    return (isTexts || hasThinkingForEach(record)) && hasColumn(record, COLUMN_ALIASES.problem);
  },
  open(context) {
    const score = findColumn(context.columns, ["score"]);
    const grades = context.firstRows.flatMap((row) => asList(row[score ?? ""]) ?? []);
    const isGrade =
      grades.length > 0 &&
      grades.every((grade) => grade === null || typeof grade === "boolean" || grade === 0 || grade === 1);
    const { fields, read } = mapRows(context, {
      ...NAMES,
      solution: [...NAMES.solution, ...(context.firstRows.some(hasThinkingForEach) ? ["output"] : [])],
      isCorrect: [...NAMES.isCorrect, ...(isGrade ? ["score"] : [])],
    });
    const { problem, solution, thinking, answer, isCorrect, id, expectedAnswer } = fields;
    if (solution) {
      context.note(
        "samples",
        `Each item of "${solution}" was taken as a whole solution. If they are the steps of one, choose the format "table".`,
      );
    }
    return {
      fields,
      splits: true,
      read({ value }) {
        if (!solution) throw missingColumn("solution", context);
        const count = list(value[solution], solution).length;
        if (count === 0) throw new FieldError(solution, "is empty");
        if (count > LIMITS.samplesPerLine) {
          throw new FieldError(
            solution,
            `has more than ${LIMITS.samplesPerLine.toLocaleString("en")} samples, which is the limit`,
          );
        }
        const lists = listsOf(value, count, [problem, expectedAnswer]);
        for (const column of [thinking, answer, isCorrect, id]) {
          if (column && (value[column] ?? null) !== null && !lists.has(column)) {
            throw new FieldError(column, `must be a list of ${count}, one for each item of "${solution}"`);
          }
        }
        return Array.from({ length: count }, (_, index) =>
          catchFieldError(() => read(sampleAt(value, lists, index))),
        );
      },
    };
  },
};

/** A list under `output` is usually one solution's steps, but not where each item has its own thinking. */
function hasThinkingForEach(record: JsonObject): boolean {
  const [outputs, thinking] = [["output"], THINKING_NAMES].map((names) =>
    asList(record[findColumn(Object.keys(record), names) ?? ""]),
  );
  return typeof outputs?.[0] === "string" && outputs.length === thinking?.length;
}

/** The lists with an item for each sample. */
function listsOf(line: JsonObject, count: number, shared: (string | undefined)[]): Map<string, Json[]> {
  const lists = new Map<string, Json[]>();
  for (const [key, value] of Object.entries(line)) {
    const items = shared.includes(key) ? undefined : asList(value);
    if (items?.length === count) lists.set(key, items);
  }
  return lists;
}

function sampleAt(line: JsonObject, lists: Map<string, Json[]>, index: number): JsonObject {
  return { ...line, ...Object.fromEntries(Array.from(lists, ([key, items]) => [key, items[index] ?? null])) };
}
