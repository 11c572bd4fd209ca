import { plural } from "@stepmark/core";
import { type Db, is, jobs, solutions, writeBatch } from "@stepmark/db";
import { and, between, inArray, max, or } from "drizzle-orm";
import type { JobContext } from "../../store/jobs/run-job.ts";
import { addToIndex, indexedUpTo } from "./search-index.ts";

/** A search reads fewer solutions than this in about 20 ms, which is not worth a job. */
const WORTH_INDEXING = 2000;
const RETRY_AFTER_MS = 60_000;

function lastSolution(db: Db): number {
  return (
    db
      .select({ id: max(solutions.id) })
      .from(solutions)
      .get()?.id ?? 0
  );
}

/** Indexing pauses during these jobs: people are waiting for them, and they may delete the rows. */
const moreUrgentJob = and(is(jobs.state, "running"), inArray(jobs.kind, ["import", "undo", "deletion"]));

export function needsIndexing(db: Db): boolean {
  if (lastSolution(db) - indexedUpTo(db) < WORTH_INDEXING) return false;
  const justFailed = and(
    is(jobs.state, "failed"),
    is(jobs.kind, "indexing"),
    between(jobs.finishedAt, Date.now() - RETRY_AFTER_MS, Date.now()),
  );
  return !db.select({ id: jobs.id }).from(jobs).where(or(moreUrgentJob, justFailed)).get();
}

/** Adds new solutions to the index in short batches. It can stop anywhere, and go on from there. */
export async function fillSearchIndex(db: Db, job: Pick<JobContext, "report">): Promise<void> {
  const busy = db.select({ id: jobs.id }).from(jobs).where(moreUrgentJob).prepare();
  const left = lastSolution(db) - indexedUpTo(db);
  const lowPriority = { lowPriority: true };

  let added = 0;
  while (!busy.get() && (await writeBatch(db, () => addToIndex(db) && ++added > 0, lowPriority)))
    job.report(Math.min(1, added / left), () => `Indexed ${plural(added, "solution")}`);
}
