import { is, jobs, runs } from "@stepmark/db";
import { and, eq, inArray, ne } from "drizzle-orm";
import type { FastifyBaseLogger } from "fastify";
import { COMMAND_LINE } from "../store/audit-log.ts";
import type { Services } from "../store/services.ts";
import { describeRun, startRunJob, updateRun } from "./runs.ts";

/**
 * Goes on with the runs that a server left unfinished. A command's run is left to whoever gives the
 * command again, since the key may be only in their shell.
 */
export function resumeRuns(services: Services, log: FastifyBaseLogger): void {
  const { db } = services;
  try {
    const unfinished = and(inArray(runs.state, ["running", "interrupted"]), ne(runs.actor, COMMAND_LINE));
    for (const run of db.select().from(runs).where(unfinished).all()) {
      const { state, job } = describeRun(db, run.id);
      if (state !== "interrupted" || job?.state === "running") continue;
      const cancelled = db
        .select()
        .from(jobs)
        .where(eq(jobs.id, run.jobId ?? ""))
        .get()?.cancelAsked;
      if (cancelled && run.state === "running") updateRun(db, run.id, { state: "cancelled" });
      else startRunJob(services, run);
    }
  } catch (error) {
    log.error({ err: error }, "runs could not be resumed");
  }
}

/** Stopping the server cancels its jobs. This marks their runs, so that they are resumed and those that a person cancelled are not. */
export function markInterruptedRuns({ db, jobs: runner }: Services): void {
  if (!runner.isRunning("run")) return;
  const live = db
    .select({ id: runs.id, jobId: jobs.id })
    .from(runs)
    .innerJoin(jobs, eq(jobs.id, runs.jobId))
    .where(and(is(runs.state, "running"), eq(jobs.cancelAsked, false)))
    .all()
    .filter(({ jobId }) => runner.isRunning("run", (job) => job.id === jobId))
    .map(({ id }) => id);
  db.update(runs)
    .set({ state: "interrupted" })
    .where(and(inArray(runs.id, live), is(runs.state, "running")))
    .run();
}
