import { seededRandom } from "@stepmark/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { byProblem } from "../by-problem.ts";
import { prmLogScore } from "../reduce-scores.ts";
import { hasPublicData, readLines } from "../testing/public-data.ts";
import { evaluateBestOfN } from "./evaluate-best-of-n.ts";

const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;
const accuracies = (curve) => curve.map(({ accuracy }) => accuracy);
const curvesOf = (samples, options) => evaluateBestOfN([{ id: 1, samples }], options).curves;

function choose(items, n) {
  return n === 0
    ? [[]]
    : items.flatMap((item, at) => choose(items.slice(at + 1), n - 1).map((rest) => [item, ...rest]));
}

function winners(items, score) {
  const top = Math.max(...items.map(score));
  return items.filter((item) => score(item) === top);
}

const best = (score) => (subset, all) => {
  const isAnswerless = ({ answer }) => answer === null;
  const discards = !all.some((sample) => isAnswerless(sample) && sample.isCorrect);
  const kept = subset.filter((sample) => !(discards && isAnswerless(sample)));
  return kept.length > 0 ? mean(winners(kept, score).map(({ isCorrect }) => isCorrect)) : 0;
};
const vote = (weight) => (subset) => {
  const answers = [...new Set(subset.map(({ answer }) => answer).filter(Boolean))];
  const groups =
    answers.length > 0 ? answers.map((text) => subset.filter(({ answer }) => answer === text)) : [subset];
  const total = (group) => group.reduce((sum, sample) => sum + weight(sample), 0);
  return mean(winners(groups, total).map((group) => mean(group.map(({ isCorrect }) => isCorrect))));
};
const BRUTE_FORCE = {
  prm: best(({ eighths }) => eighths),
  orm: best(({ ormScore }) => ormScore),
  oracle: (subset) => subset.some(({ isCorrect }) => isCorrect),
  majority: vote(() => 1),
  weighted: vote(({ eighths }) => eighths),
};

describe("evaluateBestOfN", () => {
  it("equals the mean over every subset", () => {
    const sample = fc
      .record({
        isCorrect: fc.boolean(),
        answer: fc.constantFrom("1", "2", "3", null),
        eighths: fc.nat(4),
        ormScore: fc.nat(3),
      })
      .map((fields) => ({ ...fields, prmLogScore: Math.log(fields.eighths / 8) }));
    fc.assert(
      fc.property(fc.array(sample, { minLength: 1, maxLength: 8 }), (samples) => {
        fc.pre(samples.some(({ answer }) => answer));
        const curves = curvesOf(samples, { ns: samples.map((_, index) => index + 1) });
        for (const [method, solve] of Object.entries(BRUTE_FORCE)) {
          for (const { n, accuracy } of curves[method])
            expect(accuracy).toBeCloseTo(
              mean(choose(samples, n).map((subset) => solve(subset, samples))),
              12,
            );
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("samples votes without bias, repeatably and in any order", () => {
    const random = seededRandom(1);
    const samples = Array.from({ length: 14 }, (_, index) => {
      const eighths = 1 + Math.floor(random() * 8);
      return {
        answer: `${index % 3}`,
        isCorrect: index % 3 === 0,
        eighths,
        prmLogScore: Math.log(eighths / 8),
      };
    });
    const run = (list, seed) =>
      evaluateBestOfN(
        Array.from({ length: 200 }, (_, id) => ({ id, samples: list })),
        { ns: [5], seed },
      ).curves;
    const curves = run(samples, 1);
    for (const method of ["majority", "weighted"]) {
      // 40,000 draws have a standard error of at most 0.0025.
      expect(
        Math.abs(curves[method][0].accuracy - mean(choose(samples, 5).map(BRUTE_FORCE[method]))),
      ).toBeLessThan(0.0075);
    }
    expect(run(samples.toReversed(), 1)).toEqual(curves);
    expect(run(samples, 2).majority).not.toEqual(curves.majority);
  });

  it("counts equivalent answers as one", () => {
    const samples = ["1/2", "0.5", "\\frac24", "3", "3"].map((answer) => ({
      answer,
      isCorrect: answer !== "3",
    }));
    expect(accuracies(curvesOf(samples, { ns: [5] }).majority)).toEqual([1]);
  });

  it("weighs scores that are too small for a float", () => {
    const samples = [0, -5000, -6000].map((score, index) => ({
      answer: `${index}`,
      isCorrect: index === 1,
      prmLogScore: score,
    }));
    expect(accuracies(curvesOf(samples, { ns: [2] }).weighted)).toEqual([1 / 3]);
  });

  it("reads all ORM scores as logits once one is outside 0 to 1", () => {
    const samples = [0.9, 0.1, 0.1].map((ormScore) => ({
      ormScore,
      answer: `${ormScore}`,
      isCorrect: ormScore < 0.5,
    }));
    const solved = (ormScore) =>
      evaluateBestOfN(
        [
          { id: 1, samples },
          { id: 2, samples: [{ ormScore, answer: "1", isCorrect: false }] },
        ],
        { ns: [3] },
      ).curves.weighted[0].accuracy;
    expect([solved(0.5), solved(-4)]).toEqual([0, 0.5]);
  });

  it("lets a problem with too few samples use all that it has", () => {
    const { curves } = evaluateBestOfN([
      { id: 1, samples: [{ isCorrect: true }, { isCorrect: false }] },
      { id: 2, samples: Array(5).fill({ isCorrect: false }) },
    ]);
    expect(curves.oracle.map(({ n, accuracy, short }) => [n, accuracy, short])).toEqual([
      [1, 0.25, 0],
      [2, 0.5, 0],
      [4, 0.5, 1],
      [5, 0.5, 1],
    ]);
  });

  it("leaves out curves that have no data", () => {
    expect(Object.keys(curvesOf([{ isCorrect: true, ormScore: 2 }]))).toEqual(["orm", "oracle"]);
    expect(Object.keys(curvesOf([{ isCorrect: true, answer: "2" }]))).toEqual(["majority", "oracle"]);
    expect(evaluateBestOfN([])).toMatchObject({ problems: 0, breakdown: [] });
  });

  it("ranks unscored samples last, counts ungraded ones as wrong, and says so", () => {
    const result = evaluateBestOfN([
      { id: 1, samples: [{ isCorrect: null, ormScore: -9 }, { isCorrect: true }] },
      { id: 2, samples: [{ isCorrect: null }] },
    ]);
    expect(result).toMatchObject({ problems: 1, samples: 2, ungradedSamples: 1, ungradedProblems: 1 });
    expect(accuracies(result.curves.orm)).toEqual([0.5, 0]);
  });

  it("gives an interval over problems, and a breakdown", () => {
    const problems = Array.from({ length: 10 }, (_, id) => ({
      id,
      group: id < 5 ? "Level 10" : id < 9 ? "Level 9" : null,
      samples: [{ isCorrect: id < 5 }],
    }));
    const { curves, breakdown } = evaluateBestOfN(problems);
    expect(curves.oracle[0]).toMatchObject({
      low: expect.closeTo(0.2366, 4),
      high: expect.closeTo(0.7634, 4),
    });
    expect(breakdown.map((part) => [part.group, part.problems, part.curves.oracle[0].accuracy])).toEqual([
      ["Level 9", 4, 0],
      ["Level 10", 5, 1],
      [null, 1, 0],
    ]);
  });

  it("refuses an N below 1", () => {
    expect(() => evaluateBestOfN([], { ns: [0] })).toThrow("N is 0");
  });
});

describe.skipIf(!hasPublicData)("best-of-N on public data", () => {
  it.each([
    ["product", [1, 4, 8, 32], [0.6545, 0.70912, 0.72317, 0.745]],
    ["min", [32], [0.73729]],
  ])("reproduces the MATH-500 step scores' results by %s", (reduce, ns, expected) => {
    const rows = readLines("step-scores-math500.jsonl").map((row) => ({
      problemId: row.problem_id,
      isCorrect: row.is_correct,
      prmLogScore: prmLogScore({ stepScores: row.step_scores }, { reduce }),
    }));
    const problems = [...byProblem(rows)].map((samples, id) => ({ id, samples }));
    expect(accuracies(evaluateBestOfN(problems, { ns }).curves.prm)).toEqual(
      expected.map((value) => expect.closeTo(value, 5)),
    );
  });

  it("reproduces Qwen's 728 correct samples and 94 problems solved by ORM", () => {
    const problems = readLines("qwen-math-samples.jsonl").map(({ idx, pred, score, pred_score }) => ({
      id: idx,
      samples: pred.map((answer, index) => ({
        answer,
        isCorrect: score[index],
        ormScore: pred_score[index][0],
      })),
    }));
    expect(accuracies(evaluateBestOfN(problems, { ns: [1, 8] }).curves.orm)).toEqual([
      expect.closeTo(728 / 800, 12),
      expect.closeTo(0.94, 12),
    ]);
  });
});

it("a sample that states no answer takes a place and never wins", () => {
  const samples = [
    { answer: null, isCorrect: null, prmLogScore: -0.01 },
    { answer: "7", isCorrect: true, prmLogScore: Number.NEGATIVE_INFINITY },
  ];
  const { curves } = evaluateBestOfN([{ id: 1, samples }]);
  expect(curves.prm.map(({ accuracy }) => accuracy)).toEqual([0.5, 1]);
});
