import { seededRandom } from "@stepmark/core";

/**
 * Large subsets cost more and their votes vary less, so they get fewer draws. At worst, the standard error of
 * a mean over 100 problems is 0.004 with the most draws and 0.007 with the fewest.
 */
const DRAWS = 200;
const FEWEST_DRAWS = 50;
const FULL_DRAWS_UP_TO = 64;

/** Subsets of `n` of the indices below `size`: all of them if they are few, else seeded draws. */
export function subsets(size: number, n: number, seed: string): Int32Array[] {
  let count = 1;
  for (let k = 1; k <= Math.min(n, size - n) && count <= DRAWS; k++) count = (count * (size - k + 1)) / k;
  return count <= DRAWS ? [...everySubset(size, n)] : randomSubsets(size, n, seed);
}

function* everySubset(size: number, n: number): Generator<Int32Array> {
  const subset = Int32Array.from({ length: n }, (_, index) => index);
  for (;;) {
    yield subset.slice();
    const movable = subset.findLastIndex((index, place) => index < size - n + place);
    if (movable < 0) return;
    for (let place = movable, next = (subset[movable] ?? 0) + 1; place < n; place++) subset[place] = next++;
  }
}

/** The first `n` swaps of a Fisher-Yates shuffle, as a whole shuffle for each draw would cost far more. */
function randomSubsets(size: number, n: number, seed: string): Int32Array[] {
  const random = seededRandom(`${seed}:${n}`);
  const order = new Int32Array(size);
  for (let index = 0; index < size; index++) order[index] = index;
  const draws = Math.ceil(Math.max(FEWEST_DRAWS, DRAWS * Math.min(1, FULL_DRAWS_UP_TO / n)));
  const all = new Int32Array(draws * n);
  const drawn: Int32Array[] = [];
  for (let start = 0; start < all.length; start += n) {
    for (let place = 0; place < n; place++) {
      const other = place + Math.floor(random() * (size - place));
      const chosen = order[other] as number;
      order[other] = order[place] as number;
      order[place] = all[start + place] = chosen;
    }
    drawn.push(all.subarray(start, start + n));
  }
  return drawn;
}
