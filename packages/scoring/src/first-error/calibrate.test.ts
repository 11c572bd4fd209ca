import { seededRandom } from "@stepmark/core";
import { expect, it } from "vitest";
import { runMeasure } from "../testing/run-measure.ts";
import { calibration } from "./calibrate.ts";

const calibrate = (solutions, options) => runMeasure(calibration(options), solutions);

const solutions = [
  { stepScores: [1, null, 0.9, 0.1, 0.5], ratings: [1, null, 0, -1] },
  { stepScores: [0.95, 0.5], ratings: [-1, null] },
];

it("bins the steps that have both a score and a rating", () => {
  const { bins } = calibrate(solutions);
  expect(bins[9]).toMatchObject({
    from: 0.9,
    to: 1,
    meanScore: expect.closeTo(0.95),
    ratedRight: { value: 2 / 3, n: 3 },
  });
  expect(bins[1].ratedRight).toMatchObject({ value: 0, n: 1 });
  expect(bins[5]).toMatchObject({ meanScore: null, ratedRight: { value: null } });
  expect(calibrate(solutions, { neutral: "negative" }).bins[9].ratedRight.value).toBe(1 / 3);
});

it("gives the point-biserial correlation, with the whole range for few solutions", () => {
  // The gap between the classes' means, times sqrt(p q), over the scores' standard deviation.
  const expected = ((0.95 - 0.525) * 0.5) / Math.sqrt(0.13671875);
  expect(calibrate(solutions).correlation).toEqual({
    value: expect.closeTo(expected, 12),
    low: -1,
    high: 1,
    n: 4,
  });
});

it("says why there is no correlation", () => {
  expect(calibrate([]).correlation.why).toContain("No step");
  expect(calibrate([{ stepScores: [0.7, 0.7, 0.7], ratings: [1, 1, -1] }]).correlation.why).toContain(
    "alike",
  );
});

it("covers the true correlation about 95% of the time when a solution's steps are copies", () => {
  const random = seededRandom(1);
  const solution = () => {
    const score = random();
    return { stepScores: Array(6).fill(score), ratings: Array(6).fill(random() < score ? 1 : -1) };
  };
  // For a uniform, calibrated score the covariance is 1/12 and the variances are 1/12 and 1/4.
  const truth = 1 / Math.sqrt(3);
  const intervals = Array.from(
    { length: 1000 },
    () => calibrate(Array.from({ length: 80 }, solution)).correlation,
  );
  const coverage = intervals.filter(({ low, high }) => low <= truth && truth <= high).length / 1000;
  expect(Math.abs(coverage - 0.95)).toBeLessThan(0.02);
});
