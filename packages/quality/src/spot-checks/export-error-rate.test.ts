import { seededRandom, wilson } from "@stepmark/core";
import { expect, test } from "vitest";
import { estimateExportErrorRate } from "./export-error-rate.ts";

const checks = (count, verdict, differed = verdict !== "right") =>
  Array(count).fill({ drawnAt: 2, finishedAt: 1, verdict, differed });
const finished = (count, at = 1) => Array(count).fill(at);

test("it is the share that reviewers found wrong, less the part of the export that the checks corrected", () => {
  const sample = {
    checks: [...checks(80, "right"), ...checks(15, "right", true), ...checks(5, "wrong")],
    unchecked: finished(900),
    checked: 100,
  };
  const { low, high } = wilson(5, 100);
  expect(estimateExportErrorRate(sample).rate).toEqual({
    value: expect.closeTo(0.045, 9),
    low: expect.closeTo(0.9 * low, 2),
    high: expect.closeTo(0.9 * high, 2),
    n: 100,
  });
  expect(estimateExportErrorRate({ ...sample, unchecked: [] }).rate).toEqual({
    value: 0,
    low: 0,
    high: 0,
    n: 100,
  });
});

test.each([
  [{ checks: [], unchecked: [], checked: 0 }, "is empty"],
  [{ checks: [], unchecked: finished(9), checked: 0 }, "No reviewer has"],
  [
    { checks: checks(50, "right"), unchecked: [...finished(50), ...finished(200, 3)], checked: 50 },
    "after the last spot check",
  ],
  [
    { checks: [...checks(80, "right"), ...checks(20, "undecided")], unchecked: finished(9000), checked: 80 },
    /only a second reviewer.* at most 29%/,
  ],
])("it says why there is no figure: %#", (sample, why) => {
  expect(estimateExportErrorRate(sample).rate).toEqual({ value: null, why: expect.stringMatching(why) });
});

test("as many more checks as it asks for give the width that it promises", () => {
  const sampleOf = (count) => ({
    checks: [...checks(count * 0.9, "right"), ...checks(count * 0.1, "wrong")],
    unchecked: finished(20_000 - count),
    checked: count,
  });
  const { checks: more } = estimateExportErrorRate(sampleOf(50)).moreChecks.find(
    ({ width }) => width === 0.04,
  );
  const { low, high } = estimateExportErrorRate(sampleOf(Math.round((50 + more) / 10) * 10)).rate;
  expect(high - low).toBeCloseTo(0.04, 2);
});

/** Each phase finishes some solutions at its error rate, and then draws checks. The checker slips on 15%. */
function simulate(phases, shareDecided, random) {
  const solutions = [];
  const made = [];
  for (const [time, [count, rate, draws]] of phases.entries()) {
    for (let index = 0; index < count; index++) solutions.push({ finishedAt: time, wrong: random() < rate });
    for (let index = 0; index < draws; index++) {
      const [{ wrong, finishedAt }] = solutions.splice(Math.floor(random() * solutions.length), 1);
      // One slip in five on a wrong verdict repeats it, and so hides it.
      const slips = random() < 0.15;
      const differed = wrong ? !(slips && random() < 0.2) : slips;
      const verdict = !differed
        ? "right"
        : random() >= shareDecided
          ? "undecided"
          : wrong
            ? "wrong"
            : "right";
      made.push({ drawnAt: time + 0.5, finishedAt, differed, verdict, staysWrong: wrong && !differed });
    }
  }
  const checked = made.filter(({ verdict }) => verdict !== "undecided");
  const wrong =
    solutions.filter((each) => each.wrong).length + checked.filter(({ staysWrong }) => staysWrong).length;
  const { rate } = estimateExportErrorRate({
    checks: made,
    unchecked: solutions.map(({ finishedAt }) => finishedAt),
    checked: checked.length,
  });
  return { rate, truth: wrong / (solutions.length + checked.length) };
}

test.each([
  ["all decided", [[600, 0.06, 150]], 1],
  ["half of the export checked", [[300, 0.2, 150]], 1],
  ["a third undecided", [[600, 0.06, 150]], 0.67],
  [
    "worse work since the last check",
    [
      [500, 0.05, 100],
      [150, 0.4, 0],
    ],
    1,
  ],
  [
    "worse work that few checks could reach",
    [
      [300, 0.03, 120],
      [400, 0.25, 30],
    ],
    1,
  ],
])("its interval holds the truth in 92%% of runs or more: %s", (name, phases, shareDecided) => {
  const random = seededRandom(name);
  const runs = Array.from({ length: 300 }, () => simulate(phases, shareDecided, random));
  expect(
    runs.filter(({ rate, truth }) => rate.low <= truth && truth <= rate.high).length / runs.length,
  ).toBeGreaterThanOrEqual(0.92);
});
