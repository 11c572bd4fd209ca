import type { Db } from "@stepmark/db";
import type { FastifyBaseLogger } from "fastify";
import { removeExpiredCredentials } from "../accounts/credentials.ts";
import { removeOldExports } from "../exports/export-files.ts";
import type { Services } from "../http/handlers.ts";
import { removeOldUploads } from "../imports/uploads.ts";
import { catchUp } from "../queue/start-pending-changes.ts";
import { resumeRuns } from "../runs/resume-runs.ts";
import { needsIndexing } from "../solutions/search/fill-search-index.ts";
import { STEPMARK } from "../store/audit-log.ts";
import { removeOldJobs } from "../store/jobs/jobs.ts";

/** The server's chores. Returns a function that stops them. */
export function startUpkeep(services: Services, log: FastifyBaseLogger): () => void {
  const attempt = (chore: (db: Db) => void): void => {
    try {
      chore(services.db);
    } catch (error) {
      log.error({ err: error }, "upkeep failed");
    }
  };
  const tidy = (): void =>
    [removeOldUploads, removeOldExports, removeOldJobs, removeExpiredCredentials].forEach(attempt);
  const startIndexing = (db: Db): void => {
    if (!services.jobs.isRunning("indexing") && needsIndexing(db))
      services.jobs.start({ kind: "indexing", projectId: null, actor: STEPMARK, input: {} });
  };
  const timers = [
    setTimeout(() => resumeRuns(services, log), 0),
    // For changes that a killed process left half carried out.
    setInterval(() => catchUp(services, log), 2000),
    setInterval(attempt, 5000, startIndexing),
    setTimeout(tidy, 60_000),
    setInterval(tidy, 3_600_000),
  ];
  for (const timer of timers) timer.unref();
  return () => timers.forEach(clearTimeout);
}
