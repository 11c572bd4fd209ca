import {
  annotations,
  type Db,
  emptyLog,
  imageUses,
  imports,
  pendingChanges,
  problems,
  samples,
  scorers,
  scores,
  solutions,
  writeInBatches,
} from "@stepmark/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import { loggedImports } from "./import-log.ts";
import { restoreStored } from "./restore-stored.ts";

/** Deletes a hidden import's rows, in short batches. The caller holds the project's import lock. */
async function deleteImport(db: Db, importId: number): Promise<void> {
  for (const table of [
    pendingChanges,
    annotations,
    scores,
    scorers,
    samples,
    imageUses,
    solutions,
    problems,
  ]) {
    const some = db.select({ id: table.id }).from(table).where(eq(table.importId, importId)).limit(100);
    const remove = db.delete(table).where(inArray(table.id, some)).prepare();
    await writeInBatches(db, () => remove.run().changes > 0);
  }
  db.delete(imports).where(eq(imports.id, importId)).run();
}

/** Deletes an import that was never published, and frees its id, so that dry runs leave no gaps in the list. */
export async function discardImport(db: Db, importId: number): Promise<void> {
  // If the disk is full, the log's space is all that there is to delete with.
  emptyLog(db);
  await deleteImport(db, importId);
  db.run(sql`update sqlite_sequence set seq = seq - 1 where name = 'imports' and seq = ${importId}`);
  emptyLog(db);
}

/** The caller holds the import lock, so any hidden import was undone or its process died. */
export async function deleteHiddenImports(db: Db, projectId: number): Promise<void> {
  for (const { id } of db
    .select()
    .from(imports)
    .where(and(eq(imports.hidden, true), eq(imports.projectId, projectId)))
    .all()) {
    const undone = loggedImports(db, projectId, true).find((each) => each.id === id);
    if (undone) await restoreStored(db, projectId, undone);
    await deleteImport(db, id);
  }
}
