import { type Db, scorers, scores, writeInBatches } from "@stepmark/db";
import { and, eq, inArray, sql } from "drizzle-orm";

/** A deleted scorer goes by this name while its scores are swept. That hides it, and frees its own name. */
export const deletedName = sql<string>`'being-deleted-' || ${scorers.id}`;

/** Removes what deleted scorers have left, in short batches. The caller holds the project's import lock. */
export async function sweepDeletedScorers(db: Db, projectId: number): Promise<void> {
  const deleted = and(eq(scorers.projectId, projectId), eq(scorers.name, deletedName));
  for (const { id } of db.select({ id: scorers.id }).from(scorers).where(deleted).all()) {
    const some = db.select({ id: scores.id }).from(scores).where(eq(scores.scorerId, id)).limit(200);
    const remove = db.delete(scores).where(inArray(scores.id, some)).prepare();
    await writeInBatches(db, () => remove.run().changes > 0);
    db.delete(scorers).where(eq(scorers.id, id)).run();
  }
}
