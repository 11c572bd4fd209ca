import { compareAnswers, findFinalAnswer } from "@stepmark/scoring";
import { describe, expect, it } from "vitest";
import { demoSolution, PROBLEMS_A_FAMILY } from "./records.ts";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const valueIn = (tex) => {
  const [, sign, top, bottom = 1] = /(-?)(?:\\frac\{)?(\d+)(?:\}\{(\d+)\})?$/.exec(tex);
  return (sign ? -top : +top) / bottom;
};

/** Each family's answer by another route, from the numbers in the problem's text. */
const SOLVERS = [
  (_square, sum, product) => {
    const [r, s] = [1, -1].map((sign) => (sum + sign * Math.sqrt(sum ** 2 - 4 * product)) / 2);
    return r / s + s / r;
  },
  (price, off, tax) => price * (1 - off / 100) * (1 + tax / 100),
  (people) =>
    range(people).flatMap((c) => range(c).flatMap((b) => range(b).filter((a) => !(a === 0 && b === 1))))
      .length,
  (first, second, _third, last) =>
    range(last + 1)
      .filter((n) => n >= first && (n - first) % (second - first) === 0)
      .reduce((a, b) => a + b),
  (red, blue) => {
    const pairs = range(red + blue).flatMap((b) => range(b).map(() => b < red));
    return pairs.filter(Boolean).length / pairs.length;
  },
  (a, one, power, x) => ((a * (x + 1e-5) + one) ** power - (a * (x - 1e-5) + one) ** power) / 2e-5,
  (leg, out, back) => (2 * leg) / (leg / out + leg / back),
  (b, a, limit) =>
    range(200)
      .map((n) => n - 100)
      .findLast((x) => b - a * x >= limit),
];

describe.each(range(SOLVERS.length))("the demo's maths, family %i", (family) => {
  it("has the right expected answer, which only the sound solution reaches", () => {
    for (const n of range(PROBLEMS_A_FAMILY)) {
      const { line } = demoSolution(family, n, 0);
      expect(valueIn(line.ground_truth_answer)).toBeCloseTo(
        SOLVERS[family](...line.problem.match(/\d+/g).map(Number)),
        2,
      );
      expect(compareAnswers(findFinalAnswer(line.steps.at(-1)), line.ground_truth_answer)).toBe("same");
      for (const slip of [1, 2])
        expect(compareAnswers(demoSolution(family, n, slip).line.answer, line.ground_truth_answer)).not.toBe(
          "same",
        );
    }
  });

  it("first departs from the sound solution at the step that its verdict names", () => {
    for (const n of range(PROBLEMS_A_FAMILY)) {
      for (const slip of [1, 2]) {
        const [sound, { line, firstError }] = [
          demoSolution(family, n, 0).line,
          demoSolution(family, n, slip),
        ];
        expect(line.steps.findIndex((step, index) => step !== sound.steps[index])).toBe(firstError);
      }
    }
  });
});
