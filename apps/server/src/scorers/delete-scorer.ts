import { plural, UserError } from "@stepmark/core";
import { countRows, type Db, scorers, scores, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { withImportLock } from "../imports/import-lock.ts";
import { purgeDeletedScorers } from "../imports/purge-deleted-scorers.ts";
import { logChange } from "../store/audit-log.ts";
import { listJobs } from "../store/jobs/describe-jobs.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { deletedName, getScorer } from "../store/scores.ts";

/**
 * One commit hides the scorer. Its scores are then deleted, by the next holder of the lock if this process dies.
 * The generations that it selected keep its name and the scores that they were selected for.
 */
export function deleteScorer(
  db: Db,
  project: Project,
  name: string,
  job: JobContext,
): Promise<{ scores: number }> {
  return withImportLock(db, project.id, job, async () => {
    const { id, kind } = getScorer(db, project.id, name);
    if (kind !== "imported" && listJobs(db, project.id, { kind: "run", state: "running" }).length > 0)
      throw new UserError("busy", `A run may be adding to "${name}". Stop it, or wait for it to end.`, 409);
    const removed = countRows(db, scores, eq(scores.scorerId, id));
    write(db, () => {
      db.update(scorers).set({ name: deletedName }).where(eq(scorers.id, id)).run();
      logChange(
        db,
        project.id,
        job.actor,
        "data",
        `Deleted the scorer ${name} and ${plural(removed, "score")}.`,
      );
    });
    await purgeDeletedScorers(db, project.id);
    return { scores: removed };
  });
}
