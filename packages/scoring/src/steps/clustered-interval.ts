import { type Statistic, wilson } from "@stepmark/core";
import { studentQuantile } from "../student-quantile.ts";

/** Solutions are dealt into at most this many clusters. Sums of independent solutions are independent too. */
export const MAX_CLUSTERS = 1000;

/**
 * A figure from 0 to 1 over `n` steps, which are not independent within a solution. `influences` are how far each
 * cluster moves it. Their spread gives an effective sample size for Wilson's interval, after Korn and Graubard
 * (1998), "Confidence intervals for proportions with small expected number of positive counts estimated from
 * survey data". `most` caps that size.
 */
export function clusteredStatistic(value: number, influences: number[], n: number, most = n): Statistic {
  const clusters = influences.length;
  const mean = influences.reduce((sum, each) => sum + each, 0) / clusters;
  const variance =
    (influences.reduce((sum, each) => sum + (each - mean) ** 2, 0) * clusters) / (clusters - 1);
  // With no spread to measure, each cluster counts as one trial.
  const hasSpread = variance > 1e-18 && value > 0 && value < 1;
  const size = Math.min(most, hasSpread ? (value * (1 - value)) / variance : clusters);
  const { low, high } = wilson(value * size, size, hasSpread ? studentQuantile(clusters - 1) : undefined);
  return { value, low: Math.min(low, value), high: Math.max(high, value), n };
}

/** A figure of counts that add up, with each cluster's influence from a jackknife. */
export function statisticOfCounts(
  clusters: number[][],
  figure: (counts: number[]) => number,
  n: number,
): Statistic {
  const total = clusters.reduce((sums, counts) => sums.map((sum, index) => sum + (counts[index] ?? 0)));
  const value = figure(total);
  const influences = clusters.map((counts) => {
    const without = figure(total.map((sum, index) => sum - (counts[index] ?? 0)));
    return ((value - without) * (clusters.length - 1)) / clusters.length;
  });
  return clusteredStatistic(value, influences, n);
}
