import { plural, UserError } from "@stepmark/core";
import { type Db, scorers, scores, write, writeInBatches } from "@stepmark/db";
import { eq, inArray } from "drizzle-orm";
import { logChange } from "../audit/audit-log.ts";
import { withImportLock } from "../imports/import-lock.ts";
import { listJobs } from "../jobs/jobs.ts";
import type { JobContext } from "../jobs/run-job.ts";
import type { Project } from "../projects/find-project.ts";
import { getScorer } from "./stored-scores.ts";

/** The generations that it selected keep its name and the scores that they were selected for. */
export function deleteScorer(
  db: Db,
  project: Project,
  name: string,
  job: JobContext,
): Promise<{ scores: number }> {
  return withImportLock(db, project.id, job, async () => {
    const { id, kind } = getScorer(db, project.id, name);
    if (kind !== "imported" && listJobs(db, project.id, "run").some(({ state }) => state === "running"))
      throw new UserError("busy", `A run may be adding to "${name}". Stop it, or wait for it to end.`, 409);
    const some = db.select({ id: scores.id }).from(scores).where(eq(scores.scorerId, id)).limit(200);
    const remove = db.delete(scores).where(inArray(scores.id, some)).prepare();
    let removed = 0;
    await writeInBatches(db, () => {
      const { changes } = remove.run();
      removed += changes;
      return changes > 0;
    });
    write(db, () => {
      db.delete(scorers).where(eq(scorers.id, id)).run();
      logChange(
        db,
        project.id,
        job.actor,
        "data",
        `Deleted the scorer ${name} and ${plural(removed, "score")}.`,
      );
    });
    return { scores: removed };
  });
}
