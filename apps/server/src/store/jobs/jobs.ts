import { randomUUID } from "node:crypto";
import { DAY_MS, type JobKind, UserError } from "@stepmark/core";
import { type Db, forgetLock, is, type JobRow, jobs, tryLock, write } from "@stepmark/db";
import { and, eq, inArray, lt } from "drizzle-orm";

export interface NewJob {
  kind: JobKind;
  projectId: number | null;
  actor: string;
  input: unknown;
}

/** Stores a running job. Its process holds a lock until `release`, which is how other processes know that it is still alive. */
export function createJob(db: Db, spec: NewJob): { job: JobRow; release: () => void } {
  const id = randomUUID();
  const lock = tryLock(db.folder, `job-${id}`);
  const release = (): void => {
    lock?.release();
    forgetLock(db.folder, `job-${id}`);
  };
  try {
    const values = {
      ...spec,
      id,
      progress: 0,
      activity: "Starting",
      cancelAsked: false,
      createdAt: Date.now(),
    };
    // Outside a transaction, `returning().get()` gives the row even if its commit fails.
    const job = write(db, () =>
      db
        .insert(jobs)
        .values({ ...values, state: "running" })
        .returning()
        .get(),
    );
    return { job, release };
  } catch (error) {
    release();
    throw error;
  }
}

export function finishJob(db: Db, id: string, outcome: Pick<JobRow, "state"> & Partial<JobRow>): void {
  db.update(jobs)
    .set({ ...outcome, finishedAt: Date.now() })
    .where(and(eq(jobs.id, id), is(jobs.state, "running")))
    .run();
}

export function failDeadJobs(db: Db): void {
  for (const { id, kind } of db
    .select({ id: jobs.id, kind: jobs.kind })
    .from(jobs)
    .where(is(jobs.state, "running"))
    .all()) {
    const lock = tryLock(db.folder, `job-${id}`);
    if (!lock) continue;
    lock.release();
    forgetLock(db.folder, `job-${id}`);
    finishJob(db, id, {
      state: "failed",
      error: { code: "interrupted", message: `The ${kind} stopped when its process ended. Run it again.` },
    });
  }
}

export function findJob(db: Db, id: string): JobRow | undefined {
  return db.select().from(jobs).where(eq(jobs.id, id)).get();
}

export function getJob(db: Db, id: string): JobRow {
  failDeadJobs(db);
  const job = findJob(db, id);
  if (!job) throw new UserError("not-found", "There is no such job.", 404);
  return job;
}

export function askToCancel(db: Db, id: string): void {
  db.update(jobs).set({ cancelAsked: true }).where(eq(jobs.id, id)).run();
}

/** Jobs that Stepmark starts by itself are of no interest for long. */
export function removeOldJobs(db: Db): void {
  failDeadJobs(db);
  db.delete(jobs)
    .where(
      and(
        inArray(jobs.kind, ["changes", "report", "indexing", "preview", "cleanup"]),
        lt(jobs.finishedAt, Date.now() - DAY_MS),
      ),
    )
    .run();
}
