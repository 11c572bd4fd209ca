import type { Db } from "@stepmark/db";
import { COMMAND_LINE } from "../store/audit-log.ts";
import { askToCancel, createJob, type NewJob } from "../store/jobs/jobs.ts";
import { type JobContext, runJob } from "../store/jobs/run-job.ts";
import { showProgress } from "./show-progress.ts";

/** Runs a job in this process, with its progress on standard error. Ctrl+C cancels it; a second one quits. */
export async function runJobHere<T>(
  db: Db,
  spec: Omit<NewJob, "actor">,
  work: (job: JobContext) => T | Promise<T>,
): Promise<T> {
  const { job, release } = createJob(db, { ...spec, actor: COMMAND_LINE });
  const cancel = (): void => askToCancel(db, job.id);
  process.once("SIGINT", cancel);
  const progress = showProgress();
  try {
    return await runJob(db, job, work, progress.show);
  } finally {
    progress.clear();
    process.off("SIGINT", cancel);
    release();
  }
}
