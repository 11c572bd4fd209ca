import fc from "fast-check";
import { expect, it } from "vitest";
import { prmLogScore, stepScoresOf } from "./reduce-scores.ts";
import { hasPublicData, readJson } from "./testing/public-data.ts";

const ratingProbs = [
  { 1: 0.5, 0: 0.25, "-1": 0.25 },
  null,
  { 1: 0.2, 0: 0.3, "-1": 0.5 },
  { 1: 0.8, "-1": 0.2 },
];

it.each([
  [{}, 0.75 * 0.5 * 0.8],
  [{ reduce: "min" }, 0.5],
  [{ reduce: "last" }, 0.8],
  [{ neutral: "negative" }, 0.5 * 0.2 * 0.8],
  [{ reduce: "min", neutral: "negative" }, 0.2],
])("reduces rating probabilities with %j", (options, score) => {
  expect(Math.exp(prmLogScore({ ratingProbs }, options))).toBeCloseTo(score, 12);
});

it("passes over context steps", () => {
  expect(stepScoresOf({ ratingProbs })).toEqual([0.75, null, 0.5, 0.8]);
  expect(prmLogScore({ stepScores: [0.5, null] }, { reduce: "last" })).toBe(Math.log(0.5));
});

it("uses a given PRM score only where no step is scored", () => {
  expect(prmLogScore({ prmScore: 0.25 })).toBe(Math.log(0.25));
  expect(prmLogScore({ prmScore: 0.25, stepScores: [0.5] })).toBe(Math.log(0.5));
  expect(prmLogScore({ stepScores: [null] })).toBeNull();
});

it("does not underflow", () => {
  expect(prmLogScore({ stepScores: Array(5000).fill(0.1) })).toBeCloseTo(5000 * Math.log(0.1), 7);
  expect(prmLogScore({ stepScores: [1e-300, 1e-300, 1e-80] })).toBeCloseTo(-680 * Math.LN10, 7);
  expect(prmLogScore({ stepScores: [0.5, 0] })).toBe(-Infinity);
});

it("keeps equal products tied", () => {
  for (let a = 1; a <= 100; a++) {
    for (let b = 1; b <= a; b++) {
      expect(prmLogScore({ stepScores: [a / 100, 1, b / 100] })).toBe(
        prmLogScore({ stepScores: [(a * b) / 10_000] }),
      );
    }
  }
});

it("gives the same score for the same steps in any order", () => {
  fc.assert(
    fc.property(
      fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 60 }),
      (stepScores) => prmLogScore({ stepScores }) === prmLogScore({ stepScores: stepScores.toReversed() }),
    ),
    { seed: 1 },
  );
});

it.each([1.5, -0.1, Number.NaN])("names the step whose score is %d", (score) => {
  expect(() => prmLogScore({ stepScores: [0.5, score] })).toThrow(`step 2 is ${score}`);
});

it.skipIf(!hasPublicData)("recomputes OpenAI's PRM score", () => {
  const sample = readJson("prm800k-scored-sample.json");
  expect(Math.exp(prmLogScore({ ratingProbs: sample.rating_probs }))).toBeCloseTo(sample.prm_score, 13);
});
