import { type ExportSummary, UserError } from "@stepmark/core";
import { type Db, jobs, write, writeUnsynced } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { explainError } from "../../explain-error.ts";
import { emitEvent } from "../events.ts";
import { findJob, finishJob } from "./jobs.ts";

export interface JobContext {
  id: string;
  actor: string;
  /**
   * Says how far the job has come, from 0 to 1, and throws if it has been cancelled. Cheap to call often,
   * but never inside a transaction. `activity` is asked for only when it is going to be shown.
   */
  report(progress: number, activity: () => string): void;
  /** Writes to the server's log. A command has none, and prints its outcome. */
  warn?(event: string, detail: object): void;
}

const REPORT_EVERY_MS = 250;

/** Runs the work of a stored job, in a worker or in a command, and stores its outcome. */
export async function runJob<T>(
  db: Db,
  { id, actor }: { id: string; actor: string },
  work: (job: JobContext) => T | Promise<T>,
  onProgress?: (progress: number, activity: string) => void,
): Promise<T> {
  let reportedAt = performance.now();
  const report: JobContext["report"] = (progress, describe) => {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    const activity = describe();
    const row = writeUnsynced(db, () =>
      db
        .update(jobs)
        .set({ progress, activity })
        .where(eq(jobs.id, id))
        .returning({ cancelAsked: jobs.cancelAsked })
        .get(),
    );
    reportedAt = performance.now();
    if (row?.cancelAsked !== false) throw new UserError("cancelled", "It was cancelled.", 409);
    onProgress?.(progress, activity);
  };
  try {
    const result = await work({ id, actor, report });
    write(db, () => {
      finishJob(db, id, { state: "done", progress: 1, activity: "Done", result });
      emitIfExport(db, id);
    });
    return result;
  } catch (error) {
    const { code, message, status, fields } = explainError(error) ?? {
      code: "internal",
      message: "Stepmark failed to do this. The cause is in the server's log.",
      status: 500,
      fields: undefined,
    };
    try {
      finishJob(db, id, {
        state: code === "cancelled" ? "cancelled" : "failed",
        error: { code, message, status, fields },
      });
    } catch {
      // The disk may be full. The first failure is the one to report, and the job will be found dead.
    }
    throw error;
  }
}

/** An export to standard output or to a command's file has no transaction but this one. */
function emitIfExport(db: Db, id: string): void {
  const job = findJob(db, id);
  if (job?.kind !== "export" || job.state !== "done" || job.projectId === null) return;
  const { format, training, records, file } = job.result as ExportSummary;
  emitEvent(db, job.projectId, "export.finished", { by: job.actor, format, training, records, export: file });
}
