import { join } from "node:path";
import { seededRandom, shuffled } from "@stepmark/core";
import { describe, expect, test } from "vitest";
import { fitWeights } from "./fit-weights.ts";
import { CROWDS, readCrowd, replayCrowd } from "./testing/replay-crowd.ts";
import { leadingVerdict, UNMEASURED, verdictChances } from "./verdict-chances.ts";
import { evidenceFrom, weighVotes } from "./weigh-votes.ts";

const answers = (given) => Object.entries(given).map(([labeler, firstError]) => ({ labeler, firstError }));
const usable = ({ crowd, labelers }) => ({ crowd, of: (labeler) => labelers.get(labeler) });
const unmeasured = { crowd: UNMEASURED, of: () => undefined };

/** Solutions of eight steps. A mistake is "no error" half the time, a neighbour a third, and otherwise any verdict. */
function simulate(accuracies, count, seed) {
  const random = seededRandom(seed);
  const any = () => Math.floor(random() * 9) - 1;
  const mistake = (truth) => {
    const kind = random();
    const answer = kind < 0.5 ? -1 : kind < 0.83 && truth >= 0 ? truth + (random() < 0.5 ? -1 : 1) : any();
    return answer === truth || answer > 7 ? mistake(truth) : answer;
  };
  return Array.from({ length: count }, () => {
    const truth = random() < 0.3 ? -1 : Math.floor(random() * 8);
    const people = shuffled([...accuracies.entries()], random).slice(0, 3);
    return {
      steps: 8,
      truth,
      answers: people.map(([who, accuracy]) => ({
        labeler: `${who}`,
        firstError: random() < accuracy ? truth : mistake(truth),
      })),
    };
  });
}

test("the chances follow Bayes' rule", () => {
  const reliability = { a: { whenSound: 0.9, whenFaulty: 0.8 }, b: { whenSound: 0.7, whenFaulty: 0.6 } };
  const chances = verdictChances(
    { steps: 1, answers: answers({ a: 0, b: -1 }) },
    { crowd: UNMEASURED, of: (who) => reliability[who] },
  );
  const [ifSound, ifFaulty] = [0.1 * 0.7, 0.8 * 0.4];
  expect(chances[1]).toBeCloseTo(ifFaulty / (ifSound + ifFaulty), 12);
});

test("with nobody measured, the majority leads and a tie is a tie", () => {
  expect(leadingVerdict({ steps: 4, answers: answers({ a: 1, b: 2, c: 2 }) }, unmeasured).firstError).toBe(2);
  expect(leadingVerdict({ steps: 4, answers: answers({ a: 1, b: -1 }) }, unmeasured)).toBeNull();
  expect(fitWeights([]).labelers.size).toBe(0);
  expect(fitWeights([{ steps: 4, answers: answers({ a: 1 }) }]).labelers.size).toBe(0);
});

test("with no gold, it finds each person's accuracy and where mistakes fall, in any order", () => {
  const accuracies = [0.95, 0.9, 0.75, 0.6, 0.4, 0.3];
  const items = simulate(accuracies, 1500, 1);
  const fitted = fitWeights(items);
  for (const [who, accuracy] of accuracies.entries())
    expect(Math.abs(fitted.labelers.get(`${who}`).accuracy - accuracy)).toBeLessThan(0.06);
  expect(fitted.crowd.mistakes.neighbour).toBeGreaterThan(3 * fitted.crowd.mistakes.other);
  expect(
    fitWeights(items.toReversed().map((item) => ({ ...item, answers: item.answers.toReversed() }))),
  ).toEqual(fitted);
  const confidenceIn = (given) => leadingVerdict({ steps: 8, answers: answers(given) }, usable(fitted));
  expect(confidenceIn({ 0: 3, 4: -1, 5: -1 }).firstError).toBe(3);
  // Agreeing on a common mistake proves less than agreeing on a rare verdict.
  expect(confidenceIn({ 4: -1, 5: -1 }).confidence).toBeLessThan(confidenceIn({ 4: 6, 5: 6 }).confidence);
});

test("gold tells apart two people whom agreement cannot, and one lucky answer earns little", () => {
  const gold = (labeler, firstError) => ({
    steps: 4,
    answers: [{ labeler, firstError }],
    known: { by: "gold", firstError: 1 },
  });
  const { labelers } = fitWeights([
    ...Array(20).fill(gold("good", 1)),
    ...Array(20).fill(gold("bad", 2)),
    gold("lucky", 1),
  ]);
  // The crowd is right on (21 + 4.5) of (41 + 6), and each person starts with six answers of that.
  const crowd = 25.5 / 47;
  expect(labelers.get("good")).toMatchObject({
    accuracy: expect.closeTo((20 + 6 * crowd) / 26, 9),
    evidence: { gold: 20, reviewed: 0, shared: 0 },
  });
  expect(labelers.get("lucky").accuracy).toBeCloseTo((1 + 6 * crowd) / 7, 9);
});

test("under every-step, two who pass nearly everything do not outvote one who reads", () => {
  const random = seededRandom(2);
  const findsErrors = { a: 0.9, b: 0.9, c: 0.9, d: 0.1, e: 0.1 };
  const items = Array.from({ length: 400 }, () => {
    const truth = Array.from({ length: 10 }, () => random() < 0.12);
    const votes = shuffled(Object.entries(findsErrors), random)
      .slice(0, 3)
      .map(([labeler, finds]) => ({
        labeler,
        firstError: 0,
        labels: { steps: truth.map((wrong) => ({ rating: random() < (wrong ? finds : 0.01) ? -1 : 1 })) },
      }));
    return { truth, votes };
  });
  const fitted = usable(fitWeights(items.flatMap(({ votes }) => evidenceFrom("every-step", 10, votes))));
  const wrongSteps = (weights) =>
    items.flatMap(({ truth, votes }) => {
      const { negative } = weighVotes("every-step", 10, votes, weights);
      return truth.filter((wrong, step) => wrong !== negative.includes(step));
    }).length;
  expect(wrongSteps(fitted)).toBeLessThan(0.6 * wrongSteps(unmeasured));
});

describe.runIf(process.env.STEPMARK_PUBLIC_DATA)("on five real crowds", () => {
  test("three weighted votes make at most 0.85 of the majority's errors, and nowhere many more", () => {
    const ratios = CROWDS.map((name) => {
      const crowd = readCrowd(join(process.env.STEPMARK_PUBLIC_DATA, "crowds"), name);
      const [weighted, majority] = ["weighted", "majority"].map(
        (consensus) => replayCrowd(crowd, { consensus, overlap: 3, maxOverlap: 3, confidence: 0 }, 1).wrong,
      );
      return weighted / majority;
    });
    expect(ratios.reduce((product, ratio) => product * ratio) ** (1 / 5)).toBeLessThan(0.85);
    expect(Math.max(...ratios)).toBeLessThan(1.05);
  });
});
