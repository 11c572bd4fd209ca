import { type Db, scorers, scores, writeInBatches } from "@stepmark/db";
import { and, eq, inArray } from "drizzle-orm";
import { deletedName } from "../store/scores.ts";

/** Removes what deleted scorers have left, in short batches. The caller holds the project's import lock. */
export async function purgeDeletedScorers(db: Db, projectId: number): Promise<void> {
  const deleted = and(eq(scorers.projectId, projectId), eq(scorers.name, deletedName));
  for (const { id } of db.select({ id: scorers.id }).from(scorers).where(deleted).all()) {
    const some = db.select({ id: scores.id }).from(scores).where(eq(scores.scorerId, id)).limit(200);
    const remove = db.delete(scores).where(inArray(scores.id, some)).prepare();
    await writeInBatches(db, () => remove.run().changes > 0);
    db.delete(scorers).where(eq(scorers.id, id)).run();
  }
}
