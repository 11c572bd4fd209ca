import { NO_ERROR, proportion, type Statistic } from "@stepmark/core";
import type { RunningMeasure } from "../running-measure.ts";

interface GradedSolution {
  firstError: number;
  isCorrect: boolean | null;
}

/** Whether a solution reaches the right answer by wrong reasoning. */
export function isFlawed({ firstError, isCorrect }: GradedSolution): boolean {
  return isCorrect === true && firstError !== NO_ERROR;
}

/** The flawed solutions, and their share of all that reach the right answer. */
export function flawedRightAnswers(): RunningMeasure<GradedSolution, { count: number; share: Statistic }> {
  let [count, n] = [0, 0];
  return {
    add(solution) {
      if (solution.isCorrect) n++;
      if (isFlawed(solution)) count++;
    },
    result: () => ({ count, share: proportion(count, n, "No labelled solution has a right answer.") }),
  };
}
