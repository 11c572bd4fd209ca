import { DEFAULT_THRESHOLD, NO_ERROR } from "@stepmark/core";
import { checkShare } from "../check-option.ts";
import type { StepScores } from "../reduce-scores.ts";

interface Prediction {
  stepScores?: StepScores | null;
  predictedFirstError?: number | null;
}

/** People's verdict on a solution, with a scorer's prediction for it. */
export interface JudgedSolution extends Prediction {
  firstError: number;
  /** A gold question's other acceptable verdicts. */
  alsoAccepted?: readonly number[];
}

/** The scorer's own prediction, else the first step scored under the threshold. Null where it gave neither. */
export function predictFirstError(
  { stepScores, predictedFirstError }: Prediction,
  threshold = DEFAULT_THRESHOLD,
): number | null {
  checkShare("The threshold", threshold);
  if (predictedFirstError != null) return predictedFirstError;
  if (!stepScores?.some((score) => score !== null)) return null;
  const step = stepScores.findIndex((score) => score !== null && score < threshold);
  return step < 0 ? NO_ERROR : step;
}
