import type { FastifyBaseLogger } from "fastify";
import type { Services } from "../../http/handlers.ts";
import { STEPMARK } from "../audit/audit-log.ts";
import { applySomeChanges, hasPendingChanges } from "./apply-changes.ts";

/** Carries out a few pending changes at once, and hands a longer list to a job. */
export function catchUp({ db, jobs }: Services, log: FastifyBaseLogger): void {
  try {
    if (jobs.isRunning("changes") || !hasPendingChanges(db)) return;
    if (applySomeChanges(db)) jobs.start({ kind: "changes", projectId: null, actor: STEPMARK, input: {} });
  } catch (error) {
    // What was asked for is stored, so the request has succeeded. The changes are tried again shortly.
    log.error({ err: error }, "pending changes failed");
  }
}
