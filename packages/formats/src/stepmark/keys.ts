/** The keys of the `stepmark` format, and where a file's unknown keys go beside them. */
import type { JsonObject } from "@stepmark/core";
import { squash } from "../column-names.ts";
import { isObject } from "../json/parse-json.ts";
import { without } from "../readers/fields.ts";

export const SAMPLE_KEYS = [
  "id",
  "answer",
  "is_correct",
  "verifier_score",
  "sample_ground_truth_answer",
  "metadata",
  "scorers",
];
export const STEP_KEYS = ["text", "role", "thinking", "tool_calls", "tool_results", "alternatives"];
/** A line is a solution and its first sample. */
export const LINE_KEYS = [
  ...SAMPLE_KEYS,
  "problem",
  "ground_truth_answer",
  "ground_truth_solution",
  "steps",
  "other_samples",
  "generation",
  "placement",
  "held_out",
  "gold",
  "annotations",
  "consensus",
];

/** Unknown keys go back where they were. Those that could pass for known ones go under `extra`. */
export function spreadExtra(extra: JsonObject | undefined, known: readonly string[]): JsonObject {
  if (!extra) return {};
  const taken = [...known, "extra"].map(squash);
  const clashing = Object.entries(extra).filter(([key]) => taken.includes(squash(key)));
  if (clashing.length === 0) return extra;
  return {
    ...without(
      extra,
      clashing.map(([key]) => key),
    ),
    extra: Object.fromEntries(clashing),
  };
}

export function gatherExtra(record: JsonObject, known: readonly string[]): JsonObject {
  return isObject(record.extra)
    ? { ...without(record, [...known, "extra"]), ...record.extra }
    : without(record, known);
}
