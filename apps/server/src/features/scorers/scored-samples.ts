import type { NeutralReading, Reduction, SolutionState } from "@stepmark/core";
import { type Db, param, prepared, samples, scores, solutions, visible } from "@stepmark/db";
import { prmLogScore } from "@stepmark/scoring";
import { and, eq } from "drizzle-orm";

/** One sample with its scores reduced to numbers. It holds no text but the answers. */
export interface ReducedSample {
  solutionId: number;
  state: SolutionState;
  /** The sample's own grade, else its solution's. */
  isCorrect: boolean | null;
  answer: string | null;
  expectedAnswer: string | null;
  prmLogScore: number | null;
  ormScore: number | null;
  predictedFirstError: number | null;
}

// Cross joins fix the order in which SQLite reads the tables.
const ofProblem = prepared((db) =>
  db
    .select({
      solutionId: solutions.id,
      state: solutions.state,
      given: samples.isCorrect,
      graded: solutions.isCorrect,
      answer: samples.answer,
      expectedAnswer: samples.expectedAnswer,
      prmScore: scores.prmScore,
      ormScore: scores.ormScore,
      predictedFirstError: scores.predictedFirstError,
      stepScores: scores.stepScores,
      ratingProbs: scores.ratingProbs,
    })
    .from(samples)
    .crossJoin(scores)
    .crossJoin(solutions)
    .where(
      and(
        eq(samples.problemId, param("problemId")),
        eq(scores.sampleId, samples.id),
        eq(scores.scorerId, param("scorerId")),
        eq(solutions.id, samples.solutionId),
        visible(samples),
        visible(scores),
      ),
    )
    .orderBy(samples.id)
    .prepare(),
);

/** The samples of one problem that a scorer has scored. */
export function scoredSamples(
  db: Db,
  scorerId: number,
  problemId: number,
  reading: { reduce: Reduction; neutral: NeutralReading },
): ReducedSample[] {
  return ofProblem(db)
    .all({ scorerId, problemId })
    .map((row) => ({
      solutionId: row.solutionId,
      state: row.state,
      isCorrect: row.given ?? row.graded,
      answer: row.answer,
      expectedAnswer: row.expectedAnswer,
      prmLogScore: prmLogScore(row, reading),
      ormScore: row.ormScore,
      predictedFirstError: row.predictedFirstError,
    }));
}
