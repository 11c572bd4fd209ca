import type { NeutralReading, Reduction } from "@stepmark/core";
import { type Db, param, prepared, samples, scores, solutions, visible } from "@stepmark/db";
import { prmLogScore } from "@stepmark/scoring";
import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { Score } from "../store/scores.ts";

/** One sample with its scores reduced to numbers. It holds no text but the answers. */
export interface ReducedSample {
  solutionId: number;
  /** The sample's own grade, else its solution's. */
  isCorrect: boolean | null;
  answer: string | null;
  expectedAnswer: string | null;
  prmLogScore: number | null;
  ormScore: number | null;
  predictedFirstError: number | null;
}

type Row = [
  solutionId: number,
  isCorrect: number | null,
  answer: string | null,
  expectedAnswer: string | null,
  ormScore: number | null,
  predictedFirstError: number | null,
  prmScore: number | null,
  stepScores: string | null,
  ratingProbs: Buffer | null,
];

// The cross join fixes the order in which SQLite reads the tables.
const ofProblem = prepared((db) =>
  db
    .select({
      solutionId: samples.solutionId,
      isCorrect: sql`coalesce(${samples.isCorrect},
        (select ${solutions.isCorrect} from ${solutions} where ${solutions.id} = ${samples.solutionId}))`,
      answer: samples.answer,
      expectedAnswer: samples.expectedAnswer,
      ormScore: scores.ormScore,
      predictedFirstError: scores.predictedFirstError,
      prmScore: scores.prmScore,
      stepScores: scores.stepScores,
      ratingProbs: scores.ratingProbs,
    })
    .from(samples)
    .crossJoin(scores)
    .where(
      and(
        eq(samples.problemId, param("problemId")),
        isNotNull(samples.solutionId),
        eq(scores.sampleId, samples.id),
        eq(scores.scorerId, param("scorerId")),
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
  // Bare rows, so that each one's steps are decoded and dropped in turn.
  const rows = ofProblem(db).values({ scorerId, problemId }) as Row[];
  return rows.map(
    ([
      solutionId,
      correct,
      answer,
      expectedAnswer,
      ormScore,
      predictedFirstError,
      prmScore,
      steps,
      probs,
    ]) => {
      const ratingProbs = probs && (scores.ratingProbs.mapFromDriverValue(probs) as Score["ratingProbs"]);
      const stepScores = steps === null || ratingProbs ? null : JSON.parse(steps);
      return {
        solutionId,
        isCorrect: correct === null ? null : correct === 1,
        answer,
        expectedAnswer,
        prmLogScore: prmLogScore({ prmScore, stepScores, ratingProbs }, reading),
        ormScore,
        predictedFirstError,
      };
    },
  );
}
