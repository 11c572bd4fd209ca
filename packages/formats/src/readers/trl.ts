import type { SolutionRecord } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import type { Row } from "../containers/container.ts";
import { spellingOf } from "../labels/spellings.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import {
  asExtra,
  FieldError,
  isBlank,
  list,
  mapItems,
  nonEmptyText,
  omit,
  optionalFlag,
  reject,
  textSteps,
} from "./fields.ts";
import { FILE_LABELERS } from "./file-labelers.ts";
import { kindOf, labelsOfRatings, newAnnotation, newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const KEYS = ["prompt", "completions", "labels", MODEL_LABEL_KEY];

export const trl: Reader = {
  name: "trl",
  title: "TRL stepwise supervision",
  keys: KEYS,
  matches: (record, columns) =>
    "prompt" in record && "completions" in record && findColumn(columns, ["labels"]) !== undefined,
  open: () => ({ read }),
};

function read({ value }: Row): SolutionRecord {
  const problem = nonEmptyText(value.prompt, "prompt");
  const steps = textSteps(value.completions, "completions");
  const record = newSolution({ problem, steps, samples: [newSample(asExtra(omit(value, KEYS)))] });
  if (isBlank(value.labels)) return record;
  const ratings = mapItems(list(value.labels, "labels"), "labels", (label) => {
    const spelling = spellingOf(label);
    if (spelling === "good" || spelling === "bad") return spelling === "good" ? 1 : -1;
    if (spelling === "-1")
      throw new FieldError(
        "",
        "is -1, not true or false. To read 1, 0 and -1, map the column (--field ratings=labels)",
      );
    return (optionalFlag(label, "") ?? reject(label, "", "true or false")) ? 1 : -1;
  });
  if (ratings.length !== steps.length) {
    throw new FieldError("labels", `has ${ratings.length} items where completions has ${steps.length}`);
  }
  return {
    ...record,
    annotations: [
      newAnnotation({ labeler: FILE_LABELERS.trl, kind: kindOf(value), labels: labelsOfRatings(ratings) }),
    ],
  };
}
