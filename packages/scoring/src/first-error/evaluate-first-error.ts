import { DEFAULT_THRESHOLD, NO_ERROR, proportion, type Statistic } from "@stepmark/core";
import type { StepScores } from "../reduce-scores.ts";
import type { RunningMeasure } from "../running-measure.ts";
import { type Accuracies, accuracies, type Tally } from "./accuracies.ts";
import { type JudgedSolution, predictFirstError } from "./predict-first-error.ts";

interface FirstErrorEvaluation extends Accuracies {
  /** Solutions without a prediction. They count as wrong, as in ProcessBench. */
  missing: number;
  /** Of the predicted solutions in which people found an error, the share where the scorer found none. */
  missedErrors: Statistic;
  /** The step scores at thresholds from 0 to 1 in hundredths. Empty where no step is scored. */
  sweep: ({ threshold: number } & Accuracies)[];
  /** Every threshold that reaches the highest F1. It is tuned on these solutions, so it is optimistic. */
  best: { thresholds: number[]; f1: Statistic } | null;
}

const THRESHOLDS = Array.from({ length: 101 }, (_, index) => index / 100);

/** A prediction is right only if it equals people's first error. */
export function firstErrorEvaluation({
  threshold = DEFAULT_THRESHOLD,
}: {
  threshold?: number;
} = {}): RunningMeasure<JudgedSolution, FirstErrorEvaluation> {
  const tally = (): Tally & { swept: number[] } => ({ right: 0, n: 0, swept: THRESHOLDS.map(() => 0) });
  const [withError, without] = [tally(), tally()];
  let [missing, errorsPredicted, errorsMissed] = [0, 0, 0];
  let anyScores = false;

  function add(solution: JudgedSolution): void {
    const side = solution.firstError === NO_ERROR ? without : withError;
    const predicted = predictFirstError(solution, threshold);
    side.n++;
    const accepted = [solution.firstError, ...(solution.alsoAccepted ?? [])];
    if (predicted !== null && accepted.includes(predicted)) side.right++;
    if (predicted === null) missing++;
    else if (side === withError) {
      errorsPredicted++;
      if (predicted === NO_ERROR && !accepted.includes(NO_ERROR)) errorsMissed++;
    }
    const { stepScores } = solution;
    if (!stepScores?.some((score) => score !== null)) return;
    const ranges = accepted.map((firstError) => rightThresholds(firstError, stepScores));
    anyScores = true;
    THRESHOLDS.forEach((value, index) => {
      if (ranges.some(({ above, upTo }) => value > above && value <= upTo))
        side.swept[index] = (side.swept[index] ?? 0) + 1;
    });
  }

  function result(): FirstErrorEvaluation {
    const sweep = (anyScores ? THRESHOLDS : []).map((value, index) => ({
      threshold: value,
      ...accuracies(
        { right: withError.swept[index] ?? 0, n: withError.n },
        { right: without.swept[index] ?? 0, n: without.n },
      ),
    }));
    const highest = Math.max(...sweep.map(({ f1 }) => f1.value ?? -1));
    const tied = sweep.filter(({ f1 }) => f1.value === highest);
    return {
      ...accuracies(withError, without),
      missing,
      missedErrors: proportion(errorsMissed, errorsPredicted, "People found no error in a scored solution."),
      sweep,
      best: tied[0] ? { thresholds: tied.map((point) => point.threshold), f1: tied[0].f1 } : null,
    };
  }

  return { add, result };
}

/** The range of thresholds that predict this first error: above its step's score, and not above an earlier one. */
function rightThresholds(firstError: number, stepScores: StepScores): { above: number; upTo: number } {
  const stepsBefore = firstError === NO_ERROR ? stepScores : stepScores.slice(0, firstError);
  return {
    above: firstError === NO_ERROR ? -1 : (stepScores[firstError] ?? 1),
    upTo: stepsBefore.reduce<number>((lowest, score) => Math.min(lowest, score ?? 1), 1),
  };
}
