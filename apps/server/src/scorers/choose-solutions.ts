import { NO_ERROR, type SelectionOptions, UserError } from "@stepmark/core";
import { type Db, param, prepared, type Scorer, scores, solutions, visible } from "@stepmark/db";
import {
  byProblem,
  selectConvincing,
  selectDisagreements,
  selectLeastSure,
  selectUniform,
  stepScoresOf,
} from "@stepmark/scoring";
import { and, eq, sql } from "drizzle-orm";
import { gradeSolution } from "../store/grade-answers.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import { givesLogits, scoreOfSolution } from "../store/scores.ts";
import { withStepsToRate } from "../store/solution-kinds.ts";
import { MetadataFilter } from "./metadata-filter.ts";
import { problemsInScope } from "./problems-in-scope.ts";
import { type ReducedSample, scoredSamples } from "./scored-samples.ts";

interface Chosen {
  id: number;
  problemId: number;
  isCorrect: boolean | null;
  firstError: number | null;
  /** For ranking. A PRM score is a logarithm here, so that long solutions keep their order. */
  score: number | null;
  /** The score as exports give it. */
  verifierScore: number | null;
}

const ofProblem = prepared((db) =>
  db
    .select({
      id: solutions.id,
      problemId: solutions.problemId,
      isCorrect: solutions.isCorrect,
      firstError: solutions.firstError,
    })
    .from(solutions)
    .where(
      and(
        eq(solutions.problemId, param("problemId")),
        eq(solutions.state, param("state")),
        withStepsToRate,
        visible(solutions),
      ),
    )
    .prepare(),
);

type Ranking = (sample: ReducedSample) => Pick<Chosen, "score" | "verifierScore">;

const PRM_SCORE = sql`coalesce(${scores.prmScore}, ${scores.stepScores}, ${scores.ratingProbs})`;

function gives(db: Db, scorer: Scorer, value: unknown): boolean {
  return (
    db.get(sql`select 1 from ${scores} where ${scores.scorerId} = ${scorer.id}
      and ${value} is not null and ${visible(scores)} limit 1`) !== undefined
  );
}

/** Scores of different kinds cannot be ranked together, so the scorer's finest kind is used throughout. */
function rankingOf(db: Db, scorer: Scorer): Ranking {
  if (gives(db, scorer, PRM_SCORE))
    return ({ prmLogScore: score }) => ({ score, verifierScore: score === null ? null : Math.exp(score) });
  if (gives(db, scorer, scores.ormScore))
    return ({ ormScore }) => ({ score: ormScore, verifierScore: ormScore });
  return ({ predictedFirstError: step }) => ({
    score: step === null ? null : Number(step === NO_ERROR),
    verifierScore: null,
  });
}

/** The solutions that the method may take, problem by problem, each with its best sample's score. */
function* candidatesOf(
  db: Db,
  projectId: number,
  scorer: Scorer | undefined,
  options: SelectionOptions,
  job: JobContext,
): Generator<Chosen> {
  const { method } = options;
  const state = method === "disagreement" ? "done" : "pool";
  const rank = scorer && rankingOf(db, scorer);
  const filter = options.metadata && new MetadataFilter(db, options.metadata);
  for (const { id } of problemsInScope(db, projectId, method === "held-out" ? method : "training", job)) {
    const wanted = filter?.solutionsOf(id);
    const rows = ofProblem(db)
      .all({ problemId: id, state })
      .filter((row) => wanted?.has(row.id) ?? true);
    const best = new Map<number, ReturnType<Ranking>>();
    if (scorer && rank && rows.length > 0) {
      for (const sample of scoredSamples(db, scorer.id, id, options)) {
        const ranked = rank(sample);
        const highest = best.get(sample.solutionId)?.score ?? Number.NEGATIVE_INFINITY;
        if (ranked.score !== null && ranked.score >= highest) best.set(sample.solutionId, ranked);
      }
    }
    for (const row of rows) {
      if ((method === "convincing" || method === "least-sure") && !best.has(row.id)) continue;
      const isCorrect = gradeSolution(db, row);
      yield { ...row, isCorrect, score: null, verifierScore: null, ...best.get(row.id) };
    }
  }
  filter?.assertMatched();
}

function* mapped<From, To>(rows: Iterable<From>, change: (row: From) => To): Generator<To> {
  for (const row of rows) yield change(row);
}

/** Gives the chance that a solution is right, by the score that it is ranked by. */
function chancesOf(db: Db, scorer: Scorer): (row: Chosen) => number {
  const logits = !gives(db, scorer, PRM_SCORE) && givesLogits(db, scorer.id);
  return ({ verifierScore: score }) => {
    if (score !== null) return logits ? 1 / (1 + Math.exp(-score)) : score;
    throw new UserError(
      "invalid",
      `${scorer.name} gives only a first error, which does not say how sure it is. Choose another scorer or method.`,
    );
  };
}

function chooser(
  db: Db,
  scorer: Scorer | undefined,
  options: SelectionOptions,
): (rows: Iterable<Chosen>) => Chosen[] {
  const { method, neutral } = options;
  if (method === "uniform" || method === "held-out") return (rows) => selectUniform(rows, options);
  if (!scorer) throw new UserError("invalid", `The method "${method}" needs a scorer. Name one (--scorer).`);
  if (method === "convincing")
    return (rows) => selectConvincing(rows as Iterable<Chosen & { score: number }>, options);
  if (method === "least-sure") {
    const chanceOf = chancesOf(db, scorer);
    return (rows) =>
      selectLeastSure(
        mapped(rows, (row) => ({ ...row, chance: chanceOf(row) })),
        options,
      );
  }
  return (rows) =>
    selectDisagreements(
      mapped(rows, (row) => {
        const score = scoreOfSolution(db, scorer.id, row.id);
        return {
          ...row,
          firstError: row.firstError ?? NO_ERROR,
          stepScores: score && stepScoresOf(score, neutral),
          predictedFirstError: score?.predictedFirstError,
        };
      }),
      options,
    );
}

/** What a selection would take, and from how many. It writes nothing. */
export function chooseSolutions(
  db: Db,
  projectId: number,
  scorer: Scorer | undefined,
  options: SelectionOptions,
  job: JobContext,
): { chosen: Chosen[]; candidates: number } {
  const choose = chooser(db, scorer, options);
  let candidates = 0;
  const rows = mapped(candidatesOf(db, projectId, scorer, options, job), (row) => {
    candidates++;
    return row;
  });
  const chosen = options.perProblem ? [...mapped(byProblem(rows), choose)].flat() : choose(rows);
  return { chosen, candidates };
}
