import { seededRandom, wilson } from "@stepmark/core";
import { expect, test } from "vitest";
import { agreementReport } from "./agreement-report.ts";
import { Bootstrap } from "./bootstrap.ts";
import { repeated, solutionOf } from "./testing/annotations.ts";
import { simulateSolutions } from "./testing/simulate-solutions.ts";

const agreed = solutionOf("+-", "+-");
const disputed = solutionOf("+-", "++");
const width = ({ low, high }) => high - low;

test("the same work gives the same intervals", () => {
  const solutions = [...repeated(1500, agreed), ...repeated(200, disputed)];
  expect(agreementReport(solutions)).toEqual(agreementReport(solutions));
});

test("with no disagreement seen, first-error agreement has Clopper and Pearson's lower end", () => {
  const { firstError } = agreementReport(repeated(30, agreed));
  expect(firstError).toEqual({ value: 1, low: expect.closeTo(0.025 ** (1 / 30), 1.5), high: 1, n: 30 });
});

test("with no disagreement seen, alpha is as sure as the number of errors allows", () => {
  const lowWith = (errors) =>
    agreementReport([...repeated(errors, agreed), ...repeated(200 - errors, solutionOf("++", "++"))])
      .alphaNegative.low;
  expect(lowWith(1)).toBeLessThan(0.2);
  expect(lowWith(100)).toBeGreaterThan(0.9);
  expect(lowWith(100)).toBeLessThan(0.99);
});

test("one shared solution, however long, leaves the whole range open", () => {
  const report = agreementReport([solutionOf("+-".repeat(100), "+-".repeat(100))]);
  expect(report.alphaNominal).toEqual({ value: 1, low: -1, high: 1, n: 200 });
  expect(report.firstError.low).toBeLessThan(0.05);
});

test("more steps of the same solutions do not narrow the interval as more solutions would", () => {
  const stretched = (steps) => [
    ...repeated(30, solutionOf("+-".repeat(steps), "+-".repeat(steps))),
    ...repeated(10, solutionOf("+-".repeat(steps), "-+".repeat(steps))),
  ];
  const [short, long] = [1, 25].map((steps) => width(agreementReport(stretched(steps)).alphaNominal));
  expect(long).toBeGreaterThan(0.8 * short);
});

test("grouping a large, sorted sample keeps the interval's width", () => {
  const bootstrap = new Bootstrap(2);
  for (let count = 0; count < 20_000; count++) bootstrap.add(count < 16_000 ? [1, 0] : [0, 1]);
  const interval = bootstrap.interval(([yes, no]) => yes / (yes + no), { worse: [0, 1], better: [1, 0] });
  expect(width(interval) / width(wilson(16_000, 20_000))).toBeCloseTo(1, 0.6);
});

test.each([5, 40])("intervals from %d solutions cover the true figure 95 times in 100 or more", (size) => {
  const random = seededRandom(size);
  const sample = (count) => agreementReport(simulateSolutions(count, ["a", "b"], random));
  const truth = sample(30_000);
  const reports = Array.from({ length: 200 }, () => sample(size));
  for (const name of ["firstError", "alphaNominal", "alphaOrdinal", "alphaNegative", "ac1"]) {
    const intervals = reports.map((report) => report[name]).filter(({ value }) => value !== null);
    const covering = intervals.filter(
      ({ low, high }) => low <= truth[name].value && truth[name].value <= high,
    );
    expect(covering.length / intervals.length, name).toBeGreaterThanOrEqual(0.95);
  }
});
