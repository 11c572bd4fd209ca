import { seededRandom } from "@stepmark/core";

/**
 * Large subsets cost more and their votes vary less, so they get fewer draws. At worst, the standard error of
 * a mean over 100 problems is 0.004 with the most draws and 0.007 with the fewest.
 */
const DRAWS = 200;
const FEWEST_DRAWS = 50;
const FULL_DRAWS_UP_TO = 64;

/** Subsets of `n` of the indices below `size`: all of them if they are few, else seeded draws. One array is reused. */
export function subsets(size: number, n: number, seed: string): Iterable<Int32Array> {
  let count = 1;
  for (let k = 1; k <= Math.min(n, size - n) && count <= DRAWS; k++) count = (count * (size - k + 1)) / k;
  return count <= DRAWS ? everySubset(size, n) : randomSubsets(size, n, seed);
}

function* everySubset(size: number, n: number): Generator<Int32Array> {
  const subset = Int32Array.from({ length: n }, (_, index) => index);
  for (;;) {
    yield subset;
    const movable = subset.findLastIndex((index, place) => index < size - n + place);
    if (movable < 0) return;
    for (let place = movable, next = (subset[movable] ?? 0) + 1; place < n; place++) subset[place] = next++;
  }
}

/** The first `n` swaps of a Fisher-Yates shuffle, as a whole shuffle for each draw would cost far more. */
function* randomSubsets(size: number, n: number, seed: string): Generator<Int32Array> {
  const random = seededRandom(`${seed}:${n}`);
  const order = Int32Array.from({ length: size }, (_, index) => index);
  const subset = order.subarray(0, n);
  const draws = Math.max(FEWEST_DRAWS, DRAWS * Math.min(1, FULL_DRAWS_UP_TO / n));
  for (let draw = 0; draw < draws; draw++) {
    for (let place = 0; place < n; place++) {
      const other = place + Math.floor(random() * (size - place));
      const chosen = order[other] ?? 0;
      order[other] = order[place] ?? 0;
      order[place] = chosen;
    }
    yield subset;
  }
}
