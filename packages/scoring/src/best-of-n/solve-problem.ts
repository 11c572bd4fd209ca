import type { Curve } from "@stepmark/core";
import { groupAnswers } from "../answers/compare-answers.ts";
import { expectedBest } from "./expected-best.ts";
import { expectedVote } from "./expected-vote.ts";
import { subsets } from "./subsets.ts";

export interface ScoredSample {
  isCorrect: boolean | null;
  answer?: string | null;
  /** From `prmLogScore`. */
  prmLogScore?: number | null;
  /** A probability or a logit. */
  ormScore?: number | null;
}

/** The chance of solving the problem at each N. A method is absent where the problem has no data for it. */
export type Chances = Partial<Record<Curve | "weightedByLogits", number[]>>;

const LOWEST = Number.NEGATIVE_INFINITY;

/**
 * A sample without a score ranks last and has no weight. One that states no answer takes a place among the N and
 * never wins, as in PRM800K's evaluation.
 */
export function solveProblem(samples: readonly ScoredSample[], ns: number[], seed: string): Chances {
  const has = (key: keyof ScoredSample): boolean => samples.some((sample) => sample[key] != null);
  // Where a file grades samples whose answers cannot be found, a missing answer says nothing about the sample.
  const answersAreKnown =
    has("answer") && samples.every(({ answer, isCorrect }) => answer != null || !isCorrect);
  const best = (score: (sample: ScoredSample) => number): number[] =>
    expectedBest(
      samples.map((sample) => ({
        score: answersAreKnown && sample.answer == null ? LOWEST : Math.max(score(sample), -Number.MAX_VALUE),
        correct: sample.isCorrect === true,
      })),
      ns,
    );
  const groups = groupAnswers(samples.map(({ answer }) => answer ?? null));

  const chances: Chances = { oracle: best(({ isCorrect }) => Number(isCorrect)) };
  if (has("prmLogScore")) chances.prm = best(({ prmLogScore }) => prmLogScore ?? LOWEST);
  if (has("ormScore")) chances.orm = best(({ ormScore }) => ormScore ?? LOWEST);
  if (groups.every((group) => group === null)) return chances;

  // Every kind of vote uses the same subsets.
  const drawn = ns.map((n) => (n === 1 ? [] : subsets(samples.length, n, seed)));
  const vote = (logWeight: (sample: ScoredSample) => number): number[] =>
    expectedVote(
      samples.map((sample, index) => ({
        group: groups[index] ?? null,
        correct: sample.isCorrect === true,
        logWeight: logWeight(sample),
      })),
      ns,
      drawn,
    );
  chances.majority = vote(() => 0);
  if (chances.prm)
    chances.weighted = chances.weightedByLogits = vote(({ prmLogScore }) => prmLogScore ?? LOWEST);
  else if (chances.orm) {
    // Whether the scorer gives logits is known only after the last problem, so both readings are kept.
    chances.weightedByLogits = vote(({ ormScore }) => logSigmoid(ormScore ?? LOWEST));
    if (!samples.some(hasLogit)) chances.weighted = vote(({ ormScore }) => Math.log(ormScore ?? 0));
  }
  return chances;
}

export function hasLogit({ ormScore }: ScoredSample): boolean {
  return ormScore != null && (ormScore < 0 || ormScore > 1);
}

function logSigmoid(logit: number): number {
  return Math.min(logit, 0) - Math.log1p(Math.exp(-Math.abs(logit)));
}
