import type { Statistic } from "./statistic.ts";

/**
 * The score interval for a proportion, 95% by default. With no trials it is the whole range.
 * Wilson (1927), "Probable inference, the law of succession, and statistical inference", JASA 22.
 */
export function wilson(successes: number, n: number, z = 1.96): { low: number; high: number } {
  if (!(successes >= 0 && successes <= n))
    throw new RangeError(`Cannot have ${successes} successes of ${n}.`);
  if (n === 0) return { low: 0, high: 1 };
  const centre = (successes + z ** 2 / 2) / (n + z ** 2);
  const margin = (z * Math.sqrt((successes * (n - successes)) / n + z ** 2 / 4)) / (n + z ** 2);
  // Exactly 0 and 1 at the extremes, where rounding could leave the proportion outside its interval.
  return {
    low: successes === 0 ? 0 : Math.max(0, centre - margin),
    high: successes === n ? 1 : Math.min(1, centre + margin),
  };
}

/** A proportion with its Wilson interval, or `whyUndefined` when there were no trials. */
export function proportion(successes: number, n: number, whyUndefined: string): Statistic {
  if (n === 0) return { value: null, why: whyUndefined };
  return { value: successes / n, ...wilson(successes, n), n };
}
