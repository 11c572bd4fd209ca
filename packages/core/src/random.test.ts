import { expect, test } from "vitest";
import { seededRandom, shuffled } from "./random.ts";

const draws = (seed, count) => Array.from({ length: count }, seededRandom(seed));

/** Pearson's statistic against an even spread over `cells` outcomes. */
function chiSquared(outcomes, cells) {
  const counts = new Map();
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  expect(counts.size).toBe(cells);
  const even = outcomes.length / cells;
  return [...counts.values()].reduce((total, count) => total + (count - even) ** 2 / even, 0);
}

test("a seed repeats its stream, and other seeds give other streams", () => {
  expect(draws("exam", 20)).toEqual(draws("exam", 20));
  const seeds = ["", "a", "aa", "ab", "ba", "é", "😀", 0, 1, -1, 0.5, 2 ** 32, 2 ** 32 + 1];
  expect(new Set(seeds.map((seed) => draws(seed, 1)[0])).size).toBe(seeds.length);
});

// The limits are the 99.9th percentiles of chi-squared with 99 and 23 degrees of freedom.
test("successive draws are even over [0, 1) and unrelated", () => {
  const random = seededRandom(1);
  const pairs = Array.from(
    { length: 20_000 },
    () => `${Math.floor(random() * 10)} ${Math.floor(random() * 10)}`,
  );
  expect(chiSquared(pairs, 100)).toBeLessThan(148.2);
});

test("neighbouring seeds start evenly spread", () => {
  const firsts = Array.from({ length: 20_000 }, (_, seed) => Math.floor(seededRandom(seed)() * 100));
  expect(chiSquared(firsts, 100)).toBeLessThan(148.2);
});

test("a shuffle gives every order equally often and leaves its input alone", () => {
  const random = seededRandom(2);
  const items = Object.freeze([..."abcd"]);
  const orders = Array.from({ length: 12_000 }, () => shuffled(items, random).join(""));
  expect(chiSquared(orders, 24)).toBeLessThan(49.7);
  expect(shuffled([], random)).toEqual([]);
});
