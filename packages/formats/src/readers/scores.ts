import type { JsonObject } from "@stepmark/core";

/** A scorer's fields. They stay in a sample's `extra`. */
export const SCORE_KEYS = [
  "step_scores",
  "rating_probs",
  "prm_score",
  "orm_score",
  "predicted_first_error",
  "pred_score",
];

export const ONLY_SCORES =
  "holds scores but no problem or steps: it describes a solution stored elsewhere, so there is nothing to label";

export function hasScores(record: JsonObject): boolean {
  return SCORE_KEYS.some((key) => key in record);
}
