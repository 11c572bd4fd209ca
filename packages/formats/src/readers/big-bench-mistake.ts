import { NO_ERROR, type SolutionRecord } from "@stepmark/core";
import type { Row } from "../containers/container.ts";
import { asExtra, FieldError, isBlank, nonEmptyText, omit, optionalText, textSteps } from "./fields.ts";
import { FILE_LABELERS } from "./file-labelers.ts";
import { firstErrorIndex, labelsOfFirstError, newAnnotation, newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const KEYS = ["input", "steps", "target", "answer", "mistake_index"];

export const bigBenchMistake: Reader = {
  name: "bigbench-mistake",
  title: "BIG-Bench Mistake",
  keys: KEYS,
  matches: (record) => "input" in record && "mistake_index" in record,
  open: () => ({ read }),
};

function read({ value }: Row): SolutionRecord {
  const problem = nonEmptyText(value.input, "input");
  const steps = textSteps(value.steps, "steps");
  const index = value.mistake_index;
  if (index === undefined) throw new FieldError("mistake_index", "is missing; write null for no error");
  const firstError = isBlank(index) ? NO_ERROR : firstErrorIndex(index, "mistake_index", steps.length);
  return newSolution({
    problem,
    expectedAnswer: optionalText(value.target, "target"),
    steps,
    samples: [newSample({ answer: optionalText(value.answer, "answer"), ...asExtra(omit(value, KEYS)) })],
    annotations: [
      newAnnotation({
        labeler: FILE_LABELERS.bigBenchMistake,
        labels: labelsOfFirstError(firstError, steps.length),
      }),
    ],
  });
}
