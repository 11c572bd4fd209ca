import type { JsonObject, SolutionRecord } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import type { Row } from "../containers/container.ts";
import { isWholeNumber } from "../labels/spellings.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { COLUMN_ALIASES } from "./column-mapping.ts";
import {
  asExtra,
  isBlank,
  nonEmptyText,
  omit,
  optionalFlag,
  optionalId,
  optionalText,
  textSteps,
} from "./fields.ts";
import { FILE_LABELERS } from "./file-labelers.ts";
import {
  firstErrorIndex,
  kindOf,
  labelsOfFirstError,
  newAnnotation,
  newSample,
  newSolution,
} from "./new-records.ts";
import type { Reader } from "./reader.ts";

const KEYS = ["id", "generator", "problem", "steps", "final_answer_correct", "label", MODEL_LABEL_KEY];

export const processBench: Reader = {
  name: "processbench",
  title: "ProcessBench",
  keys: KEYS,
  matches: (record) =>
    "problem" in record &&
    "steps" in record &&
    ("final_answer_correct" in record || isWholeNumber(record.label)),
  open({ columns }) {
    const expected = findColumn(columns, COLUMN_ALIASES.expectedAnswer);
    return { read: (row) => read(row, expected) };
  },
};

function read({ value }: Row, expected: string | undefined): SolutionRecord {
  const problem = nonEmptyText(value.problem, "problem");
  const steps = textSteps(value.steps, "steps");
  const id = optionalId(value.id, "id");
  const generator = optionalText(value.generator, "generator");
  const isCorrect = optionalFlag(value.final_answer_correct, "final_answer_correct");
  const extra = omit(value, KEYS);
  const metadata: JsonObject = generator === null ? {} : { generator };
  const record = newSolution({
    problem,
    expectedAnswer:
      expected && typeof value[expected] !== "object" ? optionalText(value[expected], expected) : null,
    steps,
    samples: [newSample({ id, isCorrect, metadata, ...asExtra(extra) })],
  });
  if (isBlank(value.label)) return record;

  const labels = labelsOfFirstError(firstErrorIndex(value.label, "label", steps.length), steps.length);
  // The same solution can occur under two ids, and each must come back with its own fields.
  const fields = {
    id: typeof value.id === "number" ? value.id : id,
    generator,
    final_answer_correct: isCorrect,
    ...extra,
  };
  const source = { format: "processbench", fields };
  return {
    ...record,
    annotations: [
      newAnnotation({ labeler: FILE_LABELERS.processBench, kind: kindOf(value), labels, source }),
    ],
  };
}
