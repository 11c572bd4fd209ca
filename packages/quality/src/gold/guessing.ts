import { type Guess, NO_ERROR } from "@stepmark/core";
import { neededToPass } from "./screening.ts";

interface GuessedGold {
  firstErrors: readonly number[];
  /** The last step that takes a rating. */
  lastStep: number;
}

/** What answering without reading would score: "no error", the best fixed step, and the last step. */
export function scoreGuessing(golds: readonly GuessedGold[], passMark: number): Guess[] {
  if (golds.length === 0) return [];
  const score = (strategy: string, guess: (gold: GuessedGold) => number): Guess => {
    const agreed = golds.filter((gold) => gold.firstErrors.includes(guess(gold))).length;
    return { strategy, agreed, of: golds.length, passes: agreed >= neededToPass(golds.length, passMark) };
  };
  const steps = [...new Set([0, ...golds.flatMap((gold) => gold.firstErrors)])].filter(
    (step) => step !== NO_ERROR,
  );
  const bestStep = steps
    .sort((a, b) => a - b)
    .map((step) => score(`always step ${step + 1}`, () => step))
    .reduce((best, guess) => (guess.agreed > best.agreed ? guess : best));
  return [
    score("always no error", () => NO_ERROR),
    bestStep,
    score("always the last step", (gold) => gold.lastStep),
  ];
}
