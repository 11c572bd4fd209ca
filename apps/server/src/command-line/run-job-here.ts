import { formatPercent } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { COMMAND_LINE } from "../store/audit-log.ts";
import { askToCancel, createJob, type NewJob } from "../store/jobs/jobs.ts";
import { type JobContext, runJob } from "../store/jobs/run-job.ts";

const LOG_EVERY_MS = 2000;

/** Runs a job in this process, with its progress on standard error. Ctrl+C cancels it; a second one quits. */
export async function runJobHere<T>(
  db: Db,
  spec: Omit<NewJob, "actor">,
  work: (job: JobContext) => T | Promise<T>,
): Promise<T> {
  const { job, release } = createJob(db, { ...spec, actor: COMMAND_LINE });
  const cancel = (): void => askToCancel(db, job.id);
  process.once("SIGINT", cancel);
  const { stderr } = process;
  let loggedAt = Number.NEGATIVE_INFINITY;
  try {
    return await runJob(db, job, work, (progress, activity) => {
      const line = `${formatPercent(progress)} ${activity}`;
      if (stderr.isTTY) stderr.write(`\r\x1b[K${line}`);
      else if (performance.now() - loggedAt > LOG_EVERY_MS) {
        loggedAt = performance.now();
        stderr.write(`${line}\n`);
      }
    });
  } finally {
    if (stderr.isTTY) stderr.write("\r\x1b[K");
    process.off("SIGINT", cancel);
    release();
  }
}
