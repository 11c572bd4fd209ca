import { shuffled } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { projects } from "@stepmark/db";
import { and, isNull, sql } from "drizzle-orm";
import type { FastifyBaseLogger } from "fastify";
import { removeExpiredCredentials } from "../accounts/credentials.ts";
import { removeOldExports } from "../exports/export-files.ts";
import { projectsWithLeftovers } from "../imports/clean-up-imports.ts";
import { removeOldUploads } from "../imports/uploads.ts";
import { createDeliverer, removeOldDeliveries } from "../operations/webhooks/deliver-events.ts";
import { updateAllAcceptedPasses } from "../quality/screening/accepted-passes.ts";
import { isRefitDue } from "../quality/weights/refit-weights.ts";
import { startPendingChanges } from "../queue/start-pending-changes.ts";
import { resumeRuns } from "../runs/resume-runs.ts";
import { needsIndexing } from "../solutions/search/fill-search-index.ts";
import { STEPMARK } from "../store/audit-log.ts";
import { failDeadJobs, removeOldJobs } from "../store/jobs/jobs.ts";
import { getProjectById } from "../store/projects.ts";
import type { Services } from "../store/services.ts";

/** The server's periodic tasks. Returns a function that stops them. */
export function startMaintenance(services: Services, log: FastifyBaseLogger): () => void {
  const attempt = (task: (db: Db) => void): void => {
    try {
      task(services.db);
    } catch (error) {
      log.error({ err: error }, "maintenance failed");
    }
  };
  const removeExpired = (): void =>
    [
      removeOldUploads,
      removeOldExports,
      removeOldJobs,
      removeExpiredCredentials,
      removeOldDeliveries,
    ].forEach(attempt);
  const startIndexing = (db: Db): void => {
    if (!services.jobs.isRunning("indexing") && needsIndexing(db))
      services.jobs.start({ kind: "indexing", projectId: null, actor: STEPMARK, input: {} });
  };
  const startCleanups = (db: Db): void => {
    failDeadJobs(db);
    for (const projectId of projectsWithLeftovers(db))
      services.jobs.start({ kind: "cleanup", projectId, actor: STEPMARK, input: {} });
  };
  const startRefit = (db: Db): void => {
    if (services.jobs.isRunning("weights")) return;
    const weighted = db
      .select({ id: projects.id })
      .from(projects)
      .where(and(sql`${projects.settings} ->> 'consensus' = 'weighted'`, isNull(projects.archivedAt)))
      .all();
    // Taken at random, so that a busy project cannot starve the others.
    const due = shuffled(weighted, Math.random).find(({ id }) => isRefitDue(db, getProjectById(db, id)));
    if (due) services.jobs.start({ kind: "weights", projectId: due.id, actor: STEPMARK, input: {} });
  };
  const stopping = new AbortController();
  const deliver = createDeliverer(services.db, stopping.signal);
  const timers = [
    setInterval(() => deliver().catch((error) => log.error({ err: error }, "webhooks failed")), 500),
    setInterval(attempt, 2000, updateAllAcceptedPasses),
    setTimeout(() => resumeRuns(services, log), 0),
    // For changes that a killed process left half carried out.
    setInterval(() => startPendingChanges(services, log), 2000),
    setInterval(attempt, 5000, startIndexing),
    setInterval(attempt, 2000, startRefit),
    setInterval(attempt, 30_000, startCleanups),
    setTimeout(removeExpired, 60_000),
    setInterval(removeExpired, 3_600_000),
  ];
  for (const timer of timers) timer.unref();
  return () => {
    stopping.abort();
    timers.forEach(clearTimeout);
  };
}
