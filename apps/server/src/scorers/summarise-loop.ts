import { type LoopSummary, NO_ERROR, proportion } from "@stepmark/core";
import {
  type Db,
  generationSolutions,
  generations,
  problems,
  type Scorer,
  samples,
  scores,
  solutions,
  visible,
} from "@stepmark/db";
import { and, count, countDistinct, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Project } from "../store/projects.ts";
import { defineReport } from "../store/reports/compute-report.ts";
import { listScorers } from "../store/scores.ts";
import { withStepsToRate } from "../store/solution-kinds.ts";
import { countHeldOut } from "./problems-in-scope.ts";
import { isHeldOut } from "./queue-generation.ts";

const countWhere = (condition: SQL): SQL<number> => sql`count(*) filter (where ${condition})`;
const heldOut = isHeldOut(solutions.problemId);
const pooled = sql`${solutions.state} = 'pool' and ${withStepsToRate}`;
const finished = sql`${solutions.state} = 'done'`;

function summariseLoop(db: Db, { id }: Project): LoopSummary {
  const counts = db
    .select({
      solutions: count(),
      pool: countWhere(sql`${pooled} and not ${heldOut}`),
      heldOutPool: countWhere(sql`${pooled} and ${heldOut}`),
      heldOutLabelled: countWhere(sql`${solutions.state} in ('done', 'gold') and ${heldOut}`),
    })
    .from(solutions)
    .where(and(eq(solutions.projectId, id), visible(solutions)))
    .get();
  const stored = db
    .select({ n: count() })
    .from(problems)
    .where(and(eq(problems.projectId, id), visible(problems)))
    .get();
  return {
    solutions: counts?.solutions ?? 0,
    problems: stored?.n ?? 0,
    pool: counts?.pool ?? 0,
    heldOut: {
      problems: countHeldOut(db, id),
      pool: counts?.heldOutPool ?? 0,
      labelled: counts?.heldOutLabelled ?? 0,
    },
    coverage: listScorers(db, id).flatMap((scorer) => coverageOf(db, scorer)),
    generations: listGenerations(db, id),
  };
}

function coverageOf(db: Db, scorer: Scorer): LoopSummary["coverage"] {
  return db
    .select({
      samples: count(),
      solutions: countDistinct(solutions.id),
      pool: sql<number>`count(distinct ${solutions.id}) filter (where ${pooled} and not ${heldOut})`,
      kinds: {
        "step scores": countWhere(sql`${scores.stepScores} is not null or ${scores.ratingProbs} is not null`),
        "PRM score": count(scores.prmScore),
        "ORM score": count(scores.ormScore),
        "first error": count(scores.predictedFirstError),
      },
    })
    .from(scores)
    .innerJoin(samples, eq(samples.id, scores.sampleId))
    .innerJoin(solutions, eq(solutions.id, samples.solutionId))
    .where(and(eq(scores.scorerId, scorer.id), visible(scores), visible(samples)))
    .all()
    .map(({ kinds, ...counts }) => ({
      scorer: scorer.name,
      ...counts,
      gives: (Object.keys(kinds) as (keyof typeof kinds)[]).filter((kind) => kinds[kind] > 0),
    }));
}

function listGenerations(db: Db, projectId: number): LoopSummary["generations"] {
  const wrong = sql`${finished} and ${solutions.firstError} <> ${NO_ERROR}`;
  return db
    .select({
      number: generations.number,
      method: generations.method,
      scorer: generations.scorer,
      createdAt: generations.createdAt,
      solutions: count(),
      labelled: countWhere(finished),
      withError: countWhere(wrong),
      judged: countWhere(sql`${finished} and ${generationSolutions.passed} is not null`),
      missed: countWhere(sql`${wrong} and ${generationSolutions.passed}`),
    })
    .from(generations)
    .innerJoin(generationSolutions, eq(generationSolutions.generationId, generations.id))
    .innerJoin(solutions, eq(solutions.id, generationSolutions.solutionId))
    .where(and(eq(generations.projectId, projectId), visible(solutions)))
    .groupBy(generations.id)
    .orderBy(desc(generations.number))
    .all()
    .map(({ judged, ...row }) => ({
      ...row,
      missedShare: proportion(row.missed, judged, "None of its scored solutions is labelled yet."),
    }));
}

export const loopReport = defineReport("loop", summariseLoop);
