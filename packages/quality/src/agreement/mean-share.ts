import type { Statistic } from "@stepmark/core";

/**
 * The mean of `n` shares that add up to `total`, with the exact interval of Clopper and Pearson (1934), Biometrika 26.
 * For shares between 0 and 1 it errs on the wide side, since they vary less than yes-or-no answers with the same mean.
 */
export function meanShare(total: number, n: number, why: string): Statistic {
  if (n === 0) return { value: null, why };
  return {
    value: total / n,
    low: 1 - upperEnd(Math.ceil(n - total), n),
    high: upperEnd(Math.ceil(total), n),
    n,
  };
}

/** The chance of success at which so few successes would be seen once in 40 times. */
function upperEnd(successes: number, n: number): number {
  if (successes >= n) return 1;
  let [low, high] = [successes / n, 1];
  while (high - low > 1e-9) {
    const chance = (low + high) / 2;
    if (binomialTail(successes, n, chance) > 0.025) low = chance;
    else high = chance;
  }
  return high;
}

/** The chance of at most that many successes. Its terms are kept as logarithms, which do not underflow. */
function binomialTail(successes: number, n: number, chance: number): number {
  let [tail, logTerm] = [0, n * Math.log1p(-chance)];
  for (let count = 0; count <= successes; count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log(((n - count) / (count + 1)) * (chance / (1 - chance)));
  }
  return tail;
}
