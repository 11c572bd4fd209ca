import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CUSUM_LIMIT, CUSUM_WARNING, cusumLevel, goldShareFor, nextCusum, replayCusum } from "./cusum.ts";
import { cusumRule, simulateGold, windowRule } from "./testing/simulate-gold.ts";
import { shareBy, timeBy } from "./testing/stopping-times.ts";

const share = fc.double({ min: 0, max: 1, noNaN: true });

test("at the default pass mark the steps are the log-likelihood ratios of 45% against 75%", () => {
  expect(nextCusum(2, true, 0.75)).toBeCloseTo(2 + Math.log(0.45 / 0.75), 12);
  expect(nextCusum(2, false, 0.75)).toBeCloseTo(2 + Math.log(0.55 / 0.25), 12);
  expect(nextCusum(0.1, true, 0.75)).toBe(0);
});

test("at any pass mark a warning comes before a pause, agreeing helps and missing never does", () => {
  fc.assert(
    fc.property(share, (passMark) => {
      expect(cusumLevel(nextCusum(CUSUM_WARNING - 1e-9, false, passMark))).not.toBe("over");
      expect(nextCusum(2, true, passMark)).toBeLessThan(2);
      expect(nextCusum(2, false, passMark)).toBeGreaterThanOrEqual(2);
    }),
    { seed: 1, examples: [[0], [1]] },
  );
});

test("a level starts at its score", () => {
  const scores = [0, CUSUM_WARNING - 0.01, CUSUM_WARNING, CUSUM_LIMIT - 0.01, CUSUM_LIMIT];
  expect(scores.map(cusumLevel)).toEqual(["clear", "clear", "warned", "warned", "over"]);
});

test("a pass mark of 0 pauses nobody, and one of 1 forgives a rare slip but not a run of them", () => {
  expect(replayCusum(Array(1000).fill(false), 0).score).toBe(0);
  const rareSlips = Array.from({ length: 1000 }, (_, index) => index % 50 !== 0);
  expect(replayCusum(rareSlips, 1).score).toBe(0);
  expect(cusumLevel(replayCusum(Array(5).fill(false), 1).score)).toBe("over");
});

test("a replay finds the last answer that left the score at zero, and the highest score", () => {
  expect(replayCusum([], 0.75)).toEqual({ score: 0, peak: 0, lastZero: -1 });
  expect(replayCusum([false, true], 0.75).lastZero).toBe(-1);
  expect(replayCusum([true, false, true, true, false, false], 0.75)).toEqual({
    score: expect.closeTo(2 * Math.log(2.2), 12),
    peak: expect.closeTo(2 * Math.log(2.2), 12),
    lastZero: 3,
  });
  expect(replayCusum([false, true, true], 0.75).peak).toBeCloseTo(Math.log(2.2), 12);
});

test("a warning triples the gold up to half the work, and never lowers it", () => {
  expect([0, 0.125, 0.3, 0.8, 1].map((usual) => goldShareFor(usual, true))).toEqual([0, 0.375, 0.5, 0.8, 1]);
  expect(goldShareFor(0.125, false)).toBe(0.125);
});

describe("in simulation", () => {
  const paused = (accuracy, passMark = 0.75) => simulateGold(cusumRule(passMark), accuracy, 10_000);

  test("over 100 golds, under 5% of people at the pass mark are paused, and under 0.5% of those at 85%", () => {
    expect(shareBy(paused(0.75), 100)).toBeLessThan(0.05);
    expect(shareBy(paused(0.85), 100)).toBeLessThan(0.005);
  });

  test("the median person at 20% is paused within 11 golds, and at 50% within 30", () => {
    expect(timeBy(paused(0.2), 0.5)).toBeLessThanOrEqual(11);
    expect(timeBy(paused(0.5), 0.5)).toBeLessThanOrEqual(30);
  });

  test.each([0.3, 0.5, 0.6, 0.9, 0.95])(
    "a pass mark of %d is as fair, and still stops a third of it",
    (mark) => {
      expect(shareBy(paused(mark, mark), 100)).toBeLessThan(0.05);
      expect(shareBy(paused(mark / 3, mark), 100)).toBeGreaterThan(0.9);
    },
  );

  test("under 75% of the last 20 would pause most people at 85%", () => {
    const times = simulateGold(windowRule, 0.85, 10_000);
    // Its first look is binomial: six or more misses in 20 have a chance of 0.0673.
    expect(shareBy(times, 20)).toBeCloseTo(0.0673, 2);
    expect(shareBy(times, 100)).toBeGreaterThan(0.5);
  });
});
