import { type NeutralReading, proportion, type Rating, type Statistic } from "@stepmark/core";
import type { StepScores } from "../reduce-scores.ts";
import type { RunningMeasure } from "../running-measure.ts";
import { clusteredCorrelation } from "./clustered-correlation.ts";

interface RatedSolution {
  stepScores: StepScores;
  /** From the first step. An unrated step is null, or lies past the end. */
  ratings: readonly (Rating | null)[];
}

interface Calibration {
  /** Tenths of the score's range. Each includes `from`, and the last includes 1 too. */
  bins: { from: number; to: number; meanScore: number | null; ratedRight: Statistic }[];
  /** Between a step's score and whether people rated it right. */
  correlation: Statistic;
}

const BINS = 10;

/** Compares step scores with people's ratings, over the steps that have both. */
export function calibration({
  neutral = "positive",
}: {
  neutral?: NeutralReading;
} = {}): RunningMeasure<RatedSolution, Calibration> {
  const bins = Array.from({ length: BINS }, () => ({ n: 0, right: 0, scores: 0 }));
  const correlation = clusteredCorrelation();
  const add = ({ stepScores, ratings }: RatedSolution): void => {
    const pairs: [number, number][] = [];
    ratings.forEach((rating, step) => {
      const score = stepScores[step];
      if (rating === null || score == null) return;
      const bin = bins[Math.min(BINS - 1, Math.floor(score * BINS))];
      if (!bin || score > 1) throw new RangeError(`A step score of ${score} is not a probability.`);
      const right = Number(rating === 1 || (rating === 0 && neutral === "positive"));
      bin.n++;
      bin.right += right;
      bin.scores += score;
      pairs.push([score, right]);
    });
    correlation.add(pairs);
  };
  const result = (): Calibration => ({
    bins: bins.map(({ n, right, scores }, index) => ({
      from: index / BINS,
      to: (index + 1) / BINS,
      meanScore: n === 0 ? null : scores / n,
      ratedRight: proportion(right, n, "No rated step has a score in this range."),
    })),
    correlation: correlation.result(),
  });
  return { add, result };
}
