import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyBaseLogger } from "fastify";
import { STEPMARK } from "../store/audit-log.ts";
import type { Services } from "../store/services.ts";
import { applySomeChanges, hasPendingChanges } from "./apply-changes.ts";

/** Carries out a few pending changes at once, and hands a longer list to a job. Says whether it did that. */
export function startPendingChanges({ db, jobs }: Services, log: FastifyBaseLogger): boolean {
  try {
    if (jobs.isRunning("changes") || !hasPendingChanges(db) || !applySomeChanges(db)) return false;
    jobs.start({ kind: "changes", projectId: null, actor: STEPMARK, input: {} });
    return true;
  } catch (error) {
    // What was asked for is stored, so the request has succeeded. The changes are tried again shortly.
    log.error({ err: error }, "pending changes failed");
    return false;
  }
}

const MAX_WAIT_MS = 20_000;

/** Waits a while for that job, so that whoever asked for a change sees it when they next look. */
export async function waitForPendingChanges({ jobs }: Services): Promise<void> {
  const until = performance.now() + MAX_WAIT_MS;
  while (jobs.isRunning("changes") && !jobs.closing && performance.now() < until) await sleep(25);
}
