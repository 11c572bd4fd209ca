import type { Statistic } from "@stepmark/core";
import { clusteredStatistic } from "./clustered-interval.ts";

/** The scores of one cluster's good steps and bad steps. */
export type ScoresByClass = Record<"good" | "bad", number[]>;

export interface Ranking {
  auc: Statistic;
  /** Of the other class's steps, the share that a step with this score is ranked rightly against. A tie is half. */
  placement(score: number, side: keyof ScoresByClass): number;
  /** The steps whose placement is under 1. */
  misplaced: number;
}

/**
 * The chance that a good step outscores a bad one. The interval follows Obuchowski (1997), "Nonparametric
 * analysis of clustered ROC curve data", Biometrics 53.
 */
export function rankSteps(clusters: ScoresByClass[]): Ranking {
  const sorted = (side: keyof ScoresByClass): Float64Array => {
    const all = new Float64Array(clusters.reduce((sum, each) => sum + each[side].length, 0));
    let at = 0;
    for (const each of clusters) for (const score of each[side]) all[at++] = score;
    return all.sort();
  };
  const [good, bad] = [sorted("good"), sorted("bad")];
  if (good.length === 0 || bad.length === 0) {
    const lacking = good.length + bad.length === 0 ? "rated" : good.length === 0 ? "good" : "bad";
    return { auc: { value: null, why: `No ${lacking} step has a score.` }, placement: () => 1, misplaced: 0 };
  }
  const placement: Ranking["placement"] = (score, side) =>
    side === "good" ? shareBelow(bad, score) : 1 - shareBelow(good, score);
  const value = good.reduce((sum, score) => sum + placement(score, "good"), 0) / good.length;
  let misplaced = 0;
  const influences = clusters
    .filter((each) => each.good.length + each.bad.length > 0)
    .map((each) => {
      let influence = 0;
      for (const [side, count] of [
        ["good", good.length],
        ["bad", bad.length],
      ] as const) {
        for (const score of each[side]) {
          const share = placement(score, side);
          influence += (share - value) / count;
          if (share < 1) misplaced++;
        }
      }
      return influence;
    });
  const n = good.length + bad.length;
  // A perfect ranking says no more than its rarer class has steps.
  const most = value === 0 || value === 1 ? Math.min(good.length, bad.length) : n;
  return { auc: clusteredStatistic(value, influences, n, most), placement, misplaced };
}

function shareBelow(ascending: Float64Array, score: number): number {
  const countWhile = (holds: (each: number) => boolean): number => {
    let [low, high] = [0, ascending.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holds(ascending[middle] as number)) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return (countWhile((each) => each < score) + countWhile((each) => each <= score)) / (2 * ascending.length);
}
