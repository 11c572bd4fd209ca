import { DEFAULT_THRESHOLD, NO_ERROR } from "@stepmark/core";
import type { Id } from "../by-problem.ts";
import { checkCount } from "../check-option.ts";
import { type JudgedSolution, predictFirstError } from "../first-error/predict-first-error.ts";
import { topK } from "./top-k.ts";

interface Disagreement {
  /** The scorer's first error. */
  predicted: number;
  /** The step to look at again. */
  step: number;
  /** The scorer's chance that people are wrong about that step. It is 1 for a bare prediction. */
  strength: number;
}

/** The solutions whose first error the scorer disputes, the most confident dispute first. */
export function selectDisagreements<Row extends JudgedSolution & { id: Id }>(
  rows: Iterable<Row>,
  { count, threshold = DEFAULT_THRESHOLD }: { count: number; threshold?: number },
): (Row & Disagreement)[] {
  checkCount("The count", count);
  const chosen = topK<Row & Disagreement>(count);
  for (const row of rows) {
    const predicted = predictFirstError(row, threshold);
    if (predicted === null || predicted === row.firstError || row.alsoAccepted?.includes(predicted)) continue;
    const dispute = strongestDispute(row, predicted);
    chosen.offer({ ...row, predicted, ...dispute }, dispute.strength);
  }
  return chosen.best();
}

function strongestDispute(solution: JudgedSolution, predicted: number): Omit<Disagreement, "predicted"> {
  const { firstError, stepScores, predictedFirstError } = solution;
  const earlier = Math.min(...[firstError, predicted].filter((step) => step !== NO_ERROR));
  if (predictedFirstError != null || !stepScores) return { step: earlier, strength: 1 };
  let strongest = { step: earlier, strength: 0 };
  // People say nothing of the steps after the first error.
  stepScores.slice(0, firstError === NO_ERROR ? undefined : firstError + 1).forEach((score, step) => {
    if (score === null) return;
    const strength = step === firstError ? score : 1 - score;
    if (strength > strongest.strength) strongest = { step, strength };
  });
  return strongest;
}
