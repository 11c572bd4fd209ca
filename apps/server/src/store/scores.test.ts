import { expect, it } from "vitest";
import { attempt, createLoop } from "../scorers/testing/loop.ts";
import { getScorer, scoreOfSolution } from "./scores.ts";

it("gives rating probabilities back to the last digit, with their gaps", async () => {
  const loop = await createLoop();
  const probs = [null, { "-1": 5e-324, 0: 0.1 + 0.2, 1: 2 / 3 }];
  await loop.pool([attempt("a", "A", 1, { rating_probs: probs })]);
  const scorer = getScorer(loop.db, loop.project().id, "prm");
  expect(scoreOfSolution(loop.db, scorer.id, 1).ratingProbs).toEqual(probs);
});
