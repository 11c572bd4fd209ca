import { NO_ERROR, proportion, type Statistic } from "@stepmark/core";

/** The solutions that reach the right answer by wrong reasoning, and their share of all that reach it. */
export function flawedRightAnswers(solutions: Iterable<{ firstError: number; isCorrect: boolean | null }>): {
  count: number;
  share: Statistic;
} {
  let [count, n] = [0, 0];
  for (const { firstError, isCorrect } of solutions) {
    if (!isCorrect) continue;
    n++;
    if (firstError !== NO_ERROR) count++;
  }
  return { count, share: proportion(count, n, "No labelled solution has a right answer.") };
}
