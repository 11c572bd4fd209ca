import { DEFAULT_THRESHOLD, NO_ERROR, UserError } from "@stepmark/core";
import { type Db, param, prepared, type Scorer, samples, scorers, scores, visible } from "@stepmark/db";
import { predictFirstError, stepScoresOf } from "@stepmark/scoring";
import { and, eq, getTableColumns, ne, notBetween, sql } from "drizzle-orm";

export type Score = typeof scores.$inferSelect;

export function listScorers(db: Db, projectId: number): Scorer[] {
  return db
    .select()
    .from(scorers)
    .where(and(eq(scorers.projectId, projectId), ne(scorers.name, deletedName), visible(scorers)))
    .orderBy(scorers.id)
    .all();
}

export function getScorer(db: Db, projectId: number, name: string): Scorer {
  const all = listScorers(db, projectId);
  const scorer = all.find((each) => each.name === name);
  if (scorer) return scorer;
  const remedy =
    all.length > 0
      ? `Its scorers are ${all.map((each) => `"${each.name}"`).join(", ")}.`
      : "Import a file of scores, and name their scorer (--scorer NAME).";
  throw new UserError("not-found", `This project has no scorer called "${name}". ${remedy}`, 404);
}

// A cross join keeps SQLite from starting at the scorer's index, which would read all its scores.
const ofSolution = prepared((db) =>
  db
    .select(getTableColumns(scores))
    .from(samples)
    .crossJoin(scores)
    .where(
      and(
        eq(samples.solutionId, param("solutionId")),
        eq(scores.sampleId, samples.id),
        eq(scores.scorerId, param("scorerId")),
        visible(samples),
        visible(scores),
      ),
    )
    .orderBy(samples.id)
    .prepare(),
);

/** What a scorer says of a solution. Of several samples, the first that speaks of its steps stands for it. */
export function scoreOfSolution(db: Db, scorerId: number, solutionId: number): Score | undefined {
  const all = ofSolution(db).all({ scorerId, solutionId });
  return (
    all.find((each) => (each.stepScores ?? each.ratingProbs ?? each.predictedFirstError) !== null) ?? all[0]
  );
}

/** As in best-of-N, a scorer's ORM scores are all logits if any lies outside 0 to 1. */
export function givesLogits(db: Db, scorerId: number): boolean {
  const outside = and(eq(scores.scorerId, scorerId), notBetween(scores.ormScore, 0, 1), visible(scores));
  return db.select({ id: scores.id }).from(scores).where(outside).limit(1).get() !== undefined;
}

/** Tells whether a score of this scorer finds no error, by its steps or else by its score for the whole. */
export function passTestOf(db: Db, scorerId: number): (score: Score) => boolean | null {
  // Finding out may read all the scorer's scores, so it waits until an ORM score decides.
  let logits: boolean | undefined;
  return (score) => {
    const predicted = predictFirstError({ ...score, stepScores: stepScoresOf(score) });
    if (predicted !== null) return predicted === NO_ERROR;
    if (score.prmScore !== null) return score.prmScore >= DEFAULT_THRESHOLD;
    if (score.ormScore === null) return null;
    logits ??= givesLogits(db, scorerId);
    return (logits ? 1 / (1 + Math.exp(-score.ormScore)) : score.ormScore) >= DEFAULT_THRESHOLD;
  };
}

/** A deleted scorer goes by this name while its scores are being deleted. That hides it, and frees its own name. */
export const deletedName = sql<string>`'being-deleted-' || ${scorers.id}`;
