import type { FastifyBaseLogger } from "fastify";
import { removeExpiredCredentials } from "./features/accounts/credentials.ts";
import { removeOldExports } from "./features/exports/export-files.ts";
import { removeOldUploads } from "./features/imports/uploads.ts";
import { removeOldJobs } from "./features/jobs/jobs.ts";
import { catchUp } from "./features/queue/catch-up.ts";
import { resumeRuns } from "./features/runs/resume-runs.ts";
import type { Services } from "./http/handlers.ts";

/** The server's chores. Returns a function that stops them. */
export function startUpkeep(services: Services, log: FastifyBaseLogger): () => void {
  const tidy = (): void => {
    for (const chore of [removeOldUploads, removeOldExports, removeOldJobs, removeExpiredCredentials]) {
      try {
        chore(services.db);
      } catch (error) {
        log.error({ err: error }, "upkeep failed");
      }
    }
  };
  const timers = [
    setTimeout(() => resumeRuns(services, log), 0),
    // For changes that a killed process left half carried out.
    setInterval(() => catchUp(services, log), 2000),
    setTimeout(tidy, 60_000),
    setInterval(tidy, 3_600_000),
  ];
  for (const timer of timers) timer.unref();
  return () => timers.forEach(clearTimeout);
}
