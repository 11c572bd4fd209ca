import { firstErrorOf, RATINGS } from "@stepmark/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { agreementReport } from "./agreement-report.ts";
import { labelsOf, repeated, solutionOf } from "./testing/annotations.ts";
import {
  ac1ByDefinition,
  agreeingShare,
  alphaByDefinition,
  mean,
  orderedPairs,
  ordinalAlphaByDefinition,
} from "./testing/definitions.ts";

const STEP_STATISTICS = ["alphaNominal", "alphaOrdinal", "alphaNegative", "ac1"];
const undefinedAs = (words) => ({ value: null, why: expect.stringContaining(words) });

const step = fc.record({
  rating: fc.constantFrom(1, 1, 0, -1, null),
  rubric: fc.record({ validity: fc.boolean() }, { requiredKeys: [] }),
});
const labels = fc.record({
  steps: fc.array(step, { maxLength: 4 }),
  finishReason: fc.constantFrom("solution", "solution", "found_error", "give_up", "bad_problem"),
  outcome: fc.constantFrom("correct", "incorrect", "unclear", undefined),
});
const projects = fc.array(
  fc.uniqueArray(fc.record({ labeler: fc.constantFrom(..."abcde"), labels }), { selector: (a) => a.labeler }),
  { minLength: 4, maxLength: 12 },
);

test("every figure matches its definition, and lies inside an interval of some width", () => {
  const check = (statistic, units, definition) => {
    if (new Set(units.flat()).size < 2) return expect(statistic?.value ?? null).toBeNull();
    expect(statistic).toMatchObject({ value: expect.closeTo(definition(units), 9), n: units.length });
    expect(statistic.low).toBeLessThanOrEqual(statistic.value);
    expect(statistic.high).toBeGreaterThanOrEqual(statistic.value);
    expect(statistic.high - statistic.low).toBeGreaterThan(0.05);
    expect(statistic.high).toBeLessThanOrEqual(1);
  };
  const property = fc.property(projects, (solutions) => {
    const report = agreementReport(solutions.values());
    const shared = solutions
      .map((all) => all.filter((one) => firstErrorOf(one.labels) !== null))
      .filter((all) => all.length > 1);
    const unitsOf = (...reads) =>
      shared
        .flatMap((all) => reads.map((read) => all.flatMap((one) => read(one.labels) ?? [])))
        .filter((unit) => unit.length > 1);
    const ofSteps = (read) => unitsOf(...[0, 1, 2, 3].map((index) => (one) => read(one.steps[index])));
    const ratings = ofSteps((one) => one?.rating);
    const negatives = ratings.map((unit) => unit.map((rating) => rating < 0));
    const validity = ofSteps((one) => one?.rubric.validity);
    const outcomes = unitsOf((one) => one.outcome);
    check(report.alphaNominal, ratings, alphaByDefinition);
    check(report.alphaOrdinal, ratings, ordinalAlphaByDefinition);
    check(report.alphaNegative, negatives, alphaByDefinition);
    check(report.ac1, ratings, ac1ByDefinition);
    check(report.rubric[0]?.alpha, validity, alphaByDefinition);
    check(report.outcome, outcomes, alphaByDefinition);
    const pairs = ratings.flatMap(orderedPairs);
    expect(report.confusion).toEqual(
      RATINGS.map((row) =>
        RATINGS.map((column) => pairs.filter(([a, b]) => a === row && b === column).length),
      ),
    );
    expect(report.sharedSolutions).toBe(shared.length);
    const shares = unitsOf(firstErrorOf).map(agreeingShare);
    expect(report.firstError.value).toEqual(shares.length ? expect.closeTo(mean(shares), 9) : null);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("with no shared work everything is undefined, and a give-up shares nothing", () => {
  const gaveUp = { labeler: "quitter", labels: { ...labelsOf("+-"), finishReason: "give_up" } };
  for (const solutions of [[], [[]], [[...solutionOf("+-"), gaveUp]]]) {
    const report = agreementReport(solutions);
    expect(report).toMatchObject({ sharedSolutions: 0, pairs: [], rubric: [], outcome: null });
    expect(report.firstError).toEqual(undefinedAs("No solution"));
    for (const name of STEP_STATISTICS) expect(report[name]).toEqual(undefinedAs("No step"));
  }
});

test("a single category is undefined, whatever was said of steps that only one person rated", () => {
  const report = agreementReport(repeated(10, solutionOf("++0-", "++?")));
  for (const name of STEP_STATISTICS) expect(report[name]).toEqual(undefinedAs("chance"));
  expect(report.pairs[0].kappa).toEqual(undefinedAs("chance"));
  expect(report.firstError).toMatchObject({ value: 0, n: 10 });
});

test("positive against neutral is a disagreement to nominal alpha alone, not over errors", () => {
  const report = agreementReport(repeated(5, solutionOf("+0-", "0+-")));
  expect(report.alphaNominal.value).toBeLessThan(0.1);
  expect([report.alphaNegative.value, report.firstError.value]).toEqual([1, 1]);
});

test("a person's agreement with peers counts each solution once", () => {
  const alone = [{ labeler: "alone", labels: labelsOf("+") }];
  expect(agreementReport([solutionOf("-", "-", "+"), solutionOf("+", "+"), alone]).withPeers).toMatchObject([
    { labeler: "alone", agreement: undefinedAs("Nobody else") },
    { labeler: "p0", agreement: { value: 0.75, n: 2 } },
    { labeler: "p1", agreement: { value: 0.75, n: 2 } },
    { labeler: "p2", agreement: { value: 0, n: 1 } },
  ]);
});

test("a dimension or an outcome that only one person judged is listed as undefined, whatever its name", () => {
  const judged = (labeler, rubric, outcome) => ({
    labeler,
    labels: { steps: [{ rating: 1, rubric }], finishReason: "solution", outcome },
  });
  const report = agreementReport([[judged("a", { constructor: true }, "correct"), judged("b", {})]]);
  expect(report.rubric).toEqual([{ dimension: "constructor", alpha: undefinedAs("by two people") }]);
  expect(report.outcome).toEqual(undefinedAs("by two people"));
});

test("with two labelers, the project's share and each of theirs have one interval", () => {
  const report = agreementReport([
    ...repeated(9, solutionOf("+", "+")),
    ...repeated(4, solutionOf("+", "-")),
  ]);
  expect(report.withPeers.map(({ agreement }) => agreement)).toEqual([report.firstError, report.firstError]);
});
