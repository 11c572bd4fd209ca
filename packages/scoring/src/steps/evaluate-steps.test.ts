import { seededRandom } from "@stepmark/core";
import { expect, test } from "vitest";
import { stepEvaluation } from "./evaluate-steps.ts";

function evaluate(solutions, options = {}) {
  const evaluation = stepEvaluation({ threshold: 0.5, neutral: "positive", scoredOnly: false, ...options });
  for (const [id, [ratings, score]] of solutions.entries())
    evaluation.add({
      id,
      ratings,
      firstError: ratings.indexOf(-1),
      score: Array.isArray(score) ? { stepScores: score } : score,
    });
  const result = evaluation.result();
  return { ...result, values: Object.values(result.figures).map(({ value }) => value) };
}

const WORKED = [
  [
    [1, 1, -1, null],
    [0.9, 0.4, 0.4, 0.1],
  ],
  [
    [1, 0, -1],
    [0.8, 0.7, 0.2],
  ],
  [[1], undefined],
];

test("the four figures of a worked example", () => {
  const { values, misses, missed, unmatchableSteps } = evaluate(WORKED);
  // Good steps: 5 labelled, 3 predicted, 3 both. Bad: 2, 3 and 2. Of 8 scored pairs, one is tied.
  expect(values).toEqual([4 / 7, 2 / 3, (6 / 8 + 4 / 5) / 2, 7.5 / 8]);
  expect([missed, unmatchableSteps]).toEqual([
    { stepAccuracy: 3, firstErrorAccuracy: 1, macroF1: 2, auc: 2 },
    1,
  ]);
  const places = (list) => list.map(({ id, step }) => `${id}.${step}`);
  expect([misses.stepAccuracy, misses.auc].map(places)).toEqual([
    ["0.1", "1.1", "2.0"],
    ["0.1", "0.2"],
  ]);
  expect(misses.firstErrorAccuracy).toMatchObject([{ id: 0, labelled: 2, predicted: 1 }]);
  expect(evaluate(WORKED, { scoredOnly: true }).values.slice(0, 2)).toEqual([4 / 6, 1 / 2]);
});

test("a neutral step can be predicted, and can be the bad class without being a first error", () => {
  const ratingProbs = [
    { 1: 0.8, 0: 0.1, "-1": 0.1 },
    { 1: 0.3, 0: 0.6, "-1": 0.1 },
  ];
  expect(evaluate([[[1, 0], { ratingProbs }]]).values).toEqual([1, 1, null, null]);
  expect(evaluate([[[1, 0], { ratingProbs }]], { neutral: "negative" }).values).toEqual([1, 1, 1, 1]);
});

test("a figure that the data cannot give is null", () => {
  expect(evaluate([]).values).toEqual([null, null, null, null]);
  expect(evaluate([[[1, -1], undefined]]).values).toEqual([null, null, null, null]);
  expect(evaluate([[[1, -1], { predictedFirstError: 1 }]]).values).toEqual([null, 1, null, null]);
});

/** A scorer is sharp on some solutions and blind on others, so that a solution's steps are alike. */
function simulate(random, count) {
  return Array.from({ length: count }, () => {
    const skill = random();
    const ratings = Array.from({ length: 8 }, () => (random() < 0.7 ? 1 : -1));
    return [
      ratings,
      ratings.map(
        (rating) => Math.round(10 * (0.5 + rating * (skill - 0.3) * 0.4 + (random() - 0.5) * 0.4)) / 10,
      ),
    ];
  });
}

test("AUC equals a count over all pairs", () => {
  const solutions = simulate(seededRandom(1), 60);
  const of = (wanted) =>
    solutions.flatMap(([ratings, scores]) => scores.filter((_, step) => ratings[step] === wanted));
  const wins = of(1).flatMap((good) => of(-1).map((bad) => (Math.sign(good - bad) + 1) / 2));
  expect(evaluate(solutions).figures.auc.value).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 12);
});

test("the intervals cover the true figure about 95% of the time, although steps are not independent", () => {
  const random = seededRandom(2);
  const truth = evaluate(simulate(random, 15_000)).figures;
  const trials = Array.from({ length: 300 }, () => evaluate(simulate(random, 40)).figures);
  for (const [name, { value }] of Object.entries(truth)) {
    const covered =
      trials.filter((each) => each[name].low <= value && value <= each[name].high).length / trials.length;
    expect(covered, name).toBeGreaterThan(0.91);
    expect(covered, name).toBeLessThan(0.99);
  }
});
