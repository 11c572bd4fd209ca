import { seededRandom } from "@stepmark/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { hasPublicData, readJson } from "../testing/public-data.ts";
import { runMeasure } from "../testing/run-measure.ts";
import { accuracies } from "./accuracies.ts";
import { firstErrorEvaluation } from "./evaluate-first-error.ts";
import { flawedRightAnswers } from "./flawed-right-answers.ts";

const evaluateFirstError = (solutions, options) => runMeasure(firstErrorEvaluation(options), solutions);

it("counts only the exact first error as right, and a missing prediction as wrong", () => {
  const solutions = [
    { firstError: 2, stepScores: [null, 0.5, 0.2, 0.1] },
    { firstError: 1, stepScores: [0.4, 0.1] },
    { firstError: 0, predictedFirstError: -1 },
    { firstError: 0 },
    { firstError: -1, stepScores: [0.9, null] },
    { firstError: -1, stepScores: [null] },
  ];
  expect(evaluateFirstError(solutions.values())).toMatchObject({
    errorAccuracy: { value: 1 / 4, n: 4 },
    correctAccuracy: { value: 1 / 2, n: 2 },
    f1: { value: 1 / 3, n: 6 },
    missing: 2,
    missedErrors: { value: 1 / 3, n: 3 },
  });
});

it("accepts any of a gold question's verdicts, at every threshold", () => {
  const { errorAccuracy, sweep } = evaluateFirstError([
    { firstError: 1, alsoAccepted: [2], stepScores: [0.9, 0.6, 0.2] },
  ]);
  const right = sweep.filter((point) => point.errorAccuracy.value === 1).map(({ threshold }) => threshold);
  expect(errorAccuracy.value).toBe(1);
  expect([right[0], right.at(-1), right.length]).toEqual([0.21, 0.9, 70]);
});

it("says why F1 is undefined where a class is empty", () => {
  expect(evaluateFirstError([{ firstError: -1, stepScores: [1] }])).toMatchObject({
    correctAccuracy: { value: 1 },
    f1: { value: null, why: "No labelled solution has an error." },
    best: null,
  });
});

it("has no sweep for bare predictions", () => {
  const solutions = [0, -1].map((firstError) => ({ firstError, predictedFirstError: 0 }));
  expect(evaluateFirstError(solutions)).toMatchObject({ f1: { value: 0, low: 0 }, sweep: [], best: null });
});

it("reports every threshold that ties for best", () => {
  const { best } = evaluateFirstError([
    { firstError: 0, stepScores: [0.3] },
    { firstError: -1, stepScores: [0.33] },
  ]);
  expect(best).toMatchObject({ thresholds: [0.31, 0.32, 0.33], f1: { value: 1, high: 1 } });
});

it("sweeps to the same figures as evaluating at each threshold", () => {
  const score = fc.option(fc.nat(10).map((tenths) => tenths / 10));
  const solution = fc.record({
    firstError: fc.integer({ min: -1, max: 2 }),
    stepScores: fc.array(score, { maxLength: 4 }),
  });
  fc.assert(
    fc.property(fc.array(solution, { minLength: 3 }), (solutions) => {
      for (const { threshold, ...swept } of evaluateFirstError(solutions).sweep.filter(
        (_, index) => index % 5 === 0,
      )) {
        expect(evaluateFirstError(solutions, { threshold })).toMatchObject(swept);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

it.each([
  [0.3, 60, 0.9, 25],
  [0.7, 200, 0.6, 200],
])("gives F1 an interval that covers the truth about 95%% of the time (%d of %d, %d of %d)", (p, m, q, n) => {
  const random = seededRandom(1);
  const draw = (chance, size) => ({
    n: size,
    right: Array.from({ length: size }, random).filter((x) => x < chance).length,
  });
  const truth = (2 * p * q) / (p + q);
  const intervals = Array.from({ length: 3000 }, () => accuracies(draw(p, m), draw(q, n)).f1);
  const coverage = intervals.filter(({ low, high }) => low <= truth && truth <= high).length / 3000;
  expect(Math.abs(coverage - 0.95)).toBeLessThan(0.02);
});

it("counts right answers that rest on wrong reasoning", () => {
  const solutions = [
    [1, true],
    [-1, true],
    [0, false],
    [0, null],
  ].map(([firstError, isCorrect]) => ({ firstError, isCorrect }));
  expect(runMeasure(flawedRightAnswers(), solutions)).toMatchObject({
    count: 1,
    share: { value: 0.5, n: 2 },
  });
});

it.skipIf(!hasPublicData)("finds Omni-MATH's 759 wrong, 241 right and 259 flawed but right solutions", () => {
  const solutions = readJson("processbench-omnimath.json").map(({ label, final_answer_correct }) => ({
    firstError: label,
    isCorrect: final_answer_correct,
    predictedFirstError: -1,
  }));
  expect(evaluateFirstError(solutions)).toMatchObject({
    errorAccuracy: { value: 0, n: 759 },
    correctAccuracy: { value: 1, n: 241 },
    f1: { value: 0 },
  });
  expect(runMeasure(flawedRightAnswers(), solutions).count).toBe(259);
});
