/**
 * Estimates each labeler's reliability by expectation and maximisation: work out the chance of each verdict from the
 * reliabilities, then the reliabilities from those chances, and repeat. Dawid and Skene (1979), "Maximum likelihood
 * estimation of observer error-rates using the EM algorithm", Applied Statistics 28.
 */
import { type Crowd, type LabelerWeight, NO_ERROR, type Reliability } from "@stepmark/core";
import {
  kindOfMistake,
  mistakePulls,
  type Question,
  totalPull,
  UNMEASURED,
  verdictChances,
} from "./verdict-chances.ts";

const ROUNDS = 15;

/** Everyone starts with this many answers of the crowd's accuracy, so that a few lucky ones earn little weight. */
const CROWD_ANSWERS = 6;

/** A person's accuracy on sound work and on faulty work each start with this many answers of their overall accuracy. */
const OWN_ANSWERS = 12;

export interface Evidence extends Question {
  known?: { by: "gold" | "reviewed"; firstError: number };
}

export interface FittedWeights {
  crowd: Crowd;
  labelers: Map<string, LabelerWeight>;
}

type Counted = Evidence & { times: number };
type Score = { right: number; of: number };
type Scores = Record<keyof Reliability, Score>;

const noScores = (): Scores => ({ whenSound: { right: 0, of: 0 }, whenFaulty: { right: 0, of: 0 } });
const both = ({ whenSound: a, whenFaulty: b }: Scores): Score => ({
  right: a.right + b.right,
  of: a.of + b.of,
});
const shrunk = ({ right, of }: Score, towards: number, answers: number): number =>
  (right + towards * answers) / (of + answers);
const odds = (chance: number): number => chance / (1 - chance);

/** The same evidence gives the same weights, in whatever order it comes. */
export function fitWeights(evidence: Iterable<Evidence>): FittedWeights {
  const all = distinct(evidence);
  const verdictCounts: number[] = [];
  for (const { answers, times } of all.filter(({ known }) => known?.by !== "gold")) {
    for (const { firstError } of answers)
      verdictCounts[firstError + 1] = (verdictCounts[firstError + 1] ?? 0) + times;
  }
  // A sole answer that nobody checked says nothing of who gave it.
  const checked = all.filter(({ known, answers }) => known || answers.length > 1);
  let fitted: FittedWeights = {
    crowd: { ...UNMEASURED, verdictCounts: Array.from(verdictCounts, (count) => count ?? 0) },
    labelers: new Map(),
  };
  for (let round = 0; round < ROUNDS; round++) fitted = improve(checked, fitted, round === 0);
  for (const { answers, known, times } of checked) {
    for (const { labeler } of answers) {
      const weight = fitted.labelers.get(labeler);
      if (weight) weight.evidence[known?.by ?? "shared"] += times;
    }
  }
  return fitted;
}

/** Merges equal questions. A million steps rated by twenty people are only a few thousand different ones. */
function distinct(evidence: Iterable<Evidence>): Counted[] {
  const found = new Map<string, Counted>();
  for (const { steps, known, answers: given } of evidence) {
    const answers = given
      .map(({ labeler, firstError }) => ({ labeler, firstError }))
      .sort((a, b) => (a.labeler < b.labeler ? -1 : 1));
    const key = JSON.stringify([steps, known?.by, known?.firstError, answers.map(Object.values)]);
    found.set(key, { steps, known, answers, times: (found.get(key)?.times ?? 0) + 1 });
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);
}

/** One round. The first takes each verdict's share of the votes as its chance. */
function improve(questions: Counted[], { crowd, labelers }: FittedWeights, isFirst: boolean): FittedWeights {
  const weights = { crowd, of: (labeler: string) => labelers.get(labeler) };
  const scores = new Map<string, Scores>();
  const everyone = noScores();
  const seen = { noError: CROWD_ANSWERS, neighbour: CROWD_ANSWERS, other: CROWD_ANSWERS };
  const expected = { ...seen };
  const pullsFor = new Map<number, Crowd["mistakes"][]>();

  for (const question of questions) {
    const { steps, answers, known, times } = question;
    const pulls = pullsFor.get(steps) ?? mistakePulls(crowd, steps);
    pullsFor.set(steps, pulls);
    const given = known ? [known] : answers;
    const chances =
      known || isFirst
        ? pulls.map(
            (_, index) => given.filter(({ firstError }) => firstError === index - 1).length / given.length,
          )
        : verdictChances(question, weights, pulls);

    for (const { labeler, firstError } of answers) {
      const own = scores.get(labeler) ?? noScores();
      scores.set(labeler, own);
      pulls.forEach((pull, index) => {
        const truth = index - 1;
        const share = times * (chances[index] ?? 0);
        const side = truth === NO_ERROR ? "whenSound" : "whenFaulty";
        for (const score of [own[side], everyone[side]]) {
          score.of += share;
          if (firstError === truth) score.right += share;
        }
        if (firstError === truth || truth === NO_ERROR) return;
        seen[kindOfMistake(truth, firstError)] += share;
        const scale = share / totalPull(pull);
        expected.noError += scale * pull.noError;
        expected.neighbour += scale * pull.neighbour;
        expected.other += scale * pull.other;
      });
    }
  }

  const mean = shrunk(both(everyone), UNMEASURED.reliability.whenSound, CROWD_ANSWERS);
  const reliability = {
    whenSound: shrunk(everyone.whenSound, mean, CROWD_ANSWERS),
    whenFaulty: shrunk(everyone.whenFaulty, mean, CROWD_ANSWERS),
  };
  const pull = (kind: keyof typeof seen): number => (crowd.mistakes[kind] * seen[kind]) / expected[kind];
  const weightOf = (own: Scores): LabelerWeight => {
    const accuracy = shrunk(both(own), mean, CROWD_ANSWERS);
    // Until their own answers say otherwise, a person finds each side as much harder as the crowd does.
    const on = (side: keyof Reliability): number => {
      const usual = (odds(accuracy) * odds(reliability[side])) / odds(mean);
      return shrunk(own[side], usual / (1 + usual), OWN_ANSWERS);
    };
    return {
      accuracy,
      whenSound: on("whenSound"),
      whenFaulty: on("whenFaulty"),
      evidence: { gold: 0, reviewed: 0, shared: 0 },
    };
  };
  return {
    crowd: {
      ...crowd,
      reliability,
      mistakes: { noError: pull("noError"), neighbour: pull("neighbour"), other: pull("other") },
    },
    labelers: new Map([...scores].map(([labeler, own]) => [labeler, weightOf(own)])),
  };
}
