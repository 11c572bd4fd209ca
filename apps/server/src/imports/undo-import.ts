import { type PastImport, pastImportSchema, UserError } from "@stepmark/core";
import {
  annotations,
  assignments,
  comparisons,
  type Db,
  golds,
  imports,
  solutions,
  write,
} from "@stepmark/db";
import { and, eq, inArray, lte, sql } from "drizzle-orm";
import { liftUnfoundedPeerPauses } from "../quality/pausing/check-against-peers.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { PARTITION } from "../queue/partitions.ts";
import { requestChanges, requestChangesTo } from "../queue/request-changes.ts";
import { logChange } from "../store/audit-log.ts";
import { updateGold } from "../store/golds.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { checkUndo, isAddedBy, laterImport } from "./check-undo.ts";
import { deleteHiddenImports } from "./delete-hidden-imports.ts";
import { withImportLock } from "./import-lock.ts";
import { loggedImports, newestAnnotationId } from "./import-log.ts";

/**
 * Takes an import back. One commit hides it, which is the undo as far as anyone can see. Its rows are then
 * deleted like a failed import's, so the next import finishes the work if this process does not.
 */
export function undoImport(
  db: Db,
  project: Project,
  { id }: { id: number },
  job: JobContext,
): Promise<PastImport> {
  return withImportLock(db, project.id, job, async () => {
    const logged = loggedImports(db, project.id).find((each) => each.id === id);
    if (!logged)
      throw new UserError(
        "not-found",
        `This project has no import ${id}. It may have been undone already.`,
        404,
      );
    // Only an import can change these, so they are read before the write lock is taken.
    const later = laterImport(db, project.id, logged);
    const losingLabels = labelledButNotAdded(db, id);
    // Checked twice, so that only the annotations made in between are read while annotators wait.
    const lastAnnotation = newestAnnotationId(db);
    checkUndo(db, project.id, logged, later);
    const judged = write(db, () => {
      checkUndo(db, project.id, { ...logged, lastAnnotation }, later);
      reassignSharedRows(db, id);
      removeFromQueueAndGold(db, project.id, id);
      requestChangesTo(db, project.id, losingLabels, {});
      db.update(imports).set({ hidden: true }).where(eq(imports.id, id)).run();
      logChange(db, project.id, job.actor, "data", `Undid the import of ${logged.fileName}.`);
      // People's work on the import's own solutions would have refused the undo.
      return losingLabels.length > 0 ? comparedWithImport(db, id) : [];
    });
    // It is too late to cancel, so these report no progress.
    await applyAllChanges(db);
    write(db, () => liftUnfoundedPeerPauses(db, job.actor, project, judged));
    await deleteHiddenImports(db, project.id);
    return pastImportSchema.parse(logged);
  });
}

/** The solutions that outlive the import, and lose its labels. */
function labelledButNotAdded(db: Db, id: number): number[] {
  const labelled = db
    .select({ id: annotations.solutionId })
    .from(annotations)
    .where(eq(annotations.importId, id));
  return db
    .select({ id: solutions.id })
    .from(solutions)
    .where(and(inArray(solutions.id, labelled), sql`+${solutions.importId} is not ${id}`))
    .all()
    .map((solution) => solution.id);
}

/** A problem or a scorer that a later import uses is reassigned to the first such import, and so survives. */
function reassignSharedRows(db: Db, id: number): void {
  for (const [table, users] of [
    [sql`problems`, sql`samples where problem_id = problems.id`],
    [sql`scorers`, sql`scores where scorer_id = scorers.id`],
  ]) {
    const others = sql`select import_id from ${users} and +import_id is not ${id} order by id limit 1`;
    db.run(sql`update ${table} set import_id = (${others}) where import_id = ${id} and exists (${others})`);
  }
  // A problem is held out for good: deleted, it could come back with the next file and be trained on.
  db.run(sql`update problems set import_id = null
    where import_id = ${id} and id in (select problem_id from held_out_problems)`);
}

/** Hiding an import shuts its own partition of the queue. Its solutions may also be leased, gold or in other partitions. */
function removeFromQueueAndGold(db: Db, projectId: number, id: number): void {
  const isOwn = eq(solutions.importId, id);
  const own = db.select({ id: solutions.id }).from(solutions).where(isOwn);
  db.delete(assignments).where(inArray(assignments.solutionId, own)).run();
  const ownGold = and(eq(golds.projectId, projectId), isAddedBy(id, golds.solutionId));
  for (const gold of db.select().from(golds).where(ownGold).all()) updateGold(db, gold, { state: "retired" });
  requestChanges(db, and(isOwn, lte(solutions.queuePartition, PARTITION.queued)), { placement: "withdrawn" });
}

/** The ids of the people who were compared with the import's labelers. */
function comparedWithImport(db: Db, id: number): number[] {
  return db
    .selectDistinct({ userId: comparisons.userId })
    .from(annotations)
    .innerJoin(
      comparisons,
      and(eq(comparisons.solutionId, annotations.solutionId), eq(comparisons.peer, annotations.labeler)),
    )
    .where(eq(annotations.importId, id))
    .all()
    .map(({ userId }) => userId);
}
