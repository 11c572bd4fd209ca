import type { Statistic } from "@stepmark/core";
import type { RunningMeasure } from "../running-measure.ts";
import { studentQuantile } from "../student-quantile.ts";

const GROUPS = 200;
const SUMS = ["n", "x", "y", "xx", "yy", "xy"] as const;
type Sums = Record<(typeof SUMS)[number], number>;

const empty = (): Sums => ({ n: 0, x: 0, y: 0, xx: 0, yy: 0, xy: 0 });

/**
 * Pearson's correlation of scores with ratings. A solution's steps are not independent, so the interval comes
 * from a jackknife, on Fisher's z scale, that leaves out whole solutions. They are spread over at most 200 groups.
 */
export function clusteredCorrelation(): RunningMeasure<[score: number, right: number][], Statistic> {
  const groups: Sums[] = [];
  const total = empty();
  let solutions = 0;
  return {
    add(pairs) {
      if (pairs.length === 0) return;
      const index = solutions++ % GROUPS;
      groups[index] ??= empty();
      for (const sums of [total, groups[index]]) {
        for (const [x, y] of pairs) {
          sums.n++;
          sums.x += x;
          sums.y += y;
          sums.xx += x * x;
          sums.yy += y * y;
          sums.xy += x * y;
        }
      }
    },
    result() {
      if (total.n === 0) return { value: null, why: "No step has both a score and a rating." };
      const value = pearson(total);
      if (Number.isNaN(value)) return { value: null, why: "The scores or the ratings are all alike." };
      const margin = jackknifeMargin(total, groups);
      const [low, high] = [Math.tanh(fisher(value) - margin), Math.tanh(fisher(value) + margin)];
      return { value, low: Math.min(low, value), high: Math.max(high, value), n: total.n };
    },
  };
}

function pearson({ n, x, y, xx, yy, xy }: Sums): number {
  const [spreadX, spreadY] = [xx - (x * x) / n, yy - (y * y) / n];
  if (!(spreadX > 1e-10 * xx && spreadY > 1e-10 * yy)) return Number.NaN;
  return Math.max(-1, Math.min(1, (xy - (x * y) / n) / Math.sqrt(spreadX * spreadY)));
}

function fisher(r: number): number {
  return Math.atanh(r * (1 - 1e-12));
}

/** Infinite, which gives the whole range, where there are too few solutions to tell. */
function jackknifeMargin(total: Sums, groups: Sums[]): number {
  const degreesOfFreedom = groups.length - 1;
  const estimates = groups.map((group) => {
    const rest = empty();
    for (const key of SUMS) rest[key] = total[key] - group[key];
    return fisher(pearson(rest));
  });
  const mean = estimates.reduce((sum, z) => sum + z, 0) / groups.length;
  const variance =
    (estimates.reduce((sum, z) => sum + (z - mean) ** 2, 0) * degreesOfFreedom) / groups.length;
  if (degreesOfFreedom < 4 || Number.isNaN(variance)) return Number.POSITIVE_INFINITY;
  // The floor is the variance for independent steps.
  return studentQuantile(degreesOfFreedom) * Math.sqrt(Math.max(variance, 1 / (total.n - 3)));
}
