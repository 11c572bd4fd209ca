import { plural } from "@stepmark/core";
import {
  type Db,
  is,
  jobs,
  param,
  prepared,
  problems,
  solutionSteps,
  solutions,
  writeBatch,
} from "@stepmark/db";
import { and, eq, gt, inArray, max, or } from "drizzle-orm";
import type { JobContext } from "../jobs/run-job.ts";
import { addToIndex, indexedUpTo } from "./search-index.ts";

/** A search reads fewer solutions than this in about 20 ms, which is not worth a job. */
const WORTH_INDEXING = 2000;
const RETRY_AFTER_MS = 60_000;

const nextAfter = prepared((db) =>
  db
    .select({ id: solutions.id, problem: problems.text, steps: solutionSteps.steps })
    .from(solutions)
    .innerJoin(problems, eq(problems.id, solutions.problemId))
    .innerJoin(solutionSteps, eq(solutionSteps.solutionId, solutions.id))
    .where(gt(solutions.id, param("after")))
    .orderBy(solutions.id)
    .limit(1)
    .prepare(),
);

function lastSolution(db: Db): number {
  return (
    db
      .select({ id: max(solutions.id) })
      .from(solutions)
      .get()?.id ?? 0
  );
}

/** People wait for these jobs, in whatever process, and the rows that they are busy with may not stay. */
const givesWay = and(is(jobs.state, "running"), inArray(jobs.kind, ["import", "undo", "deletion"]));

export function needsIndexing(db: Db): boolean {
  if (lastSolution(db) - indexedUpTo(db) < WORTH_INDEXING) return false;
  const justFailed = and(
    is(jobs.state, "failed"),
    is(jobs.kind, "indexing"),
    gt(jobs.finishedAt, Date.now() - RETRY_AFTER_MS),
  );
  return !db.select({ id: jobs.id }).from(jobs).where(or(givesWay, justFailed)).get();
}

/** Adds new solutions to the search index, in short batches. It can stop anywhere, and go on from there. */
export async function fillSearchIndex(db: Db, job: Pick<JobContext, "report">): Promise<void> {
  const busy = db.select({ id: jobs.id }).from(jobs).where(givesWay).prepare();
  const [first, last] = [indexedUpTo(db), lastSolution(db)];
  let added = 0;
  const addOne = (): boolean => {
    const next = nextAfter(db).get({ after: indexedUpTo(db) });
    if (!next) return false;
    addToIndex(db, next.id, next.problem, next.steps);
    added++;
    return true;
  };
  while (!busy.get() && (await writeBatch(db, addOne, { unhurried: true })))
    job.report(Math.min(1, added / (last - first)), () => `Indexed ${plural(added, "solution")}`);
}
