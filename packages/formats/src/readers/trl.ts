import type { SolutionRecord } from "@stepmark/core";
import type { Row } from "../containers/container.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import {
  asExtra,
  FieldError,
  list,
  mapItems,
  nonEmptyText,
  omit,
  optionalFlag,
  reject,
  textSteps,
} from "./fields.ts";
import { kindOf, labelsOfRatings, newAnnotation, newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const LABELER = "00000000-0000-4000-8000-000000000003";
const KEYS = ["prompt", "completions", "labels", MODEL_LABEL_KEY];

export const trl: Reader = {
  name: "trl",
  title: "TRL stepwise supervision",
  keys: KEYS,
  matches: (record) => "prompt" in record && "completions" in record && "labels" in record,
  open: () => ({ read }),
};

function read({ value }: Row): SolutionRecord {
  const problem = nonEmptyText(value.prompt, "prompt");
  const steps = textSteps(value.completions, "completions");
  const ratings = mapItems(list(value.labels, "labels"), "labels", (label) =>
    (optionalFlag(label, "") ?? reject(label, "", "true or false")) ? 1 : -1,
  );
  if (ratings.length !== steps.length) {
    throw new FieldError("labels", `has ${ratings.length} items where completions has ${steps.length}`);
  }
  return newSolution({
    problem,
    steps,
    samples: [newSample(asExtra(omit(value, KEYS)))],
    annotations: [newAnnotation({ labeler: LABELER, kind: kindOf(value), labels: labelsOfRatings(ratings) })],
  });
}
