/** The keys of the `stepmark` format, and where a file's unknown keys go beside them. */
import type { JsonObject } from "@stepmark/core";
import { normaliseName } from "../column-names.ts";
import { isObject } from "../json/parse-json.ts";
import { omit } from "../readers/fields.ts";

export const SAMPLE_KEYS = [
  "id",
  "answer",
  "is_correct",
  "verifier_score",
  "sample_ground_truth_answer",
  "metadata",
  "scorers",
];
export const STEP_KEYS = [
  "text",
  "role",
  "agent",
  "parent_call_id",
  "images",
  "thinking",
  "tool_calls",
  "tool_results",
  "alternatives",
];
/** A line is a solution and its first sample. */
export const LINE_KEYS = [
  ...SAMPLE_KEYS,
  "problem",
  "ground_truth_answer",
  "ground_truth_solution",
  "steps",
  "tool_definitions",
  "final_patch",
  "other_samples",
  "generation",
  "placement",
  "labelled_under",
  "held_out",
  "gold",
  "annotations",
  "consensus",
];

/** Writes unknown keys beside the known ones, or under `extra` where their names would clash. */
export function writeExtra(extra: JsonObject | undefined, known: readonly string[]): JsonObject {
  if (!extra) return {};
  const taken = [...known, "extra"].map(normaliseName);
  const clashing = Object.entries(extra).filter(([key]) => taken.includes(normaliseName(key)));
  if (clashing.length === 0) return extra;
  return {
    ...omit(
      extra,
      clashing.map(([key]) => key),
    ),
    extra: Object.fromEntries(clashing),
  };
}

export function readExtra(record: JsonObject, known: readonly string[]): JsonObject {
  return isObject(record.extra) || record.extra === null
    ? { ...omit(record, [...known, "extra"]), ...record.extra }
    : omit(record, known);
}
