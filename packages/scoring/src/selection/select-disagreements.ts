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
    const found = findDisagreement(row, threshold);
    if (found) chosen.offer({ ...row, ...found }, found.strength);
  }
  return chosen.best();
}

/** Null where the scorer predicts nothing, or a first error that people accept. */
export function findDisagreement(solution: JudgedSolution, threshold: number): Disagreement | null {
  const predicted = predictFirstError(solution, threshold);
  if (predicted === null || predicted === solution.firstError || solution.alsoAccepted?.includes(predicted))
    return null;
  return { predicted, ...strongestDispute(solution, predicted) };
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
