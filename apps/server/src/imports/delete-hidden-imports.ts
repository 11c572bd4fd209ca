import {
  annotations,
  type Db,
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
async function sweepImport(db: Db, importId: number): Promise<void> {
  for (const table of [pendingChanges, annotations, scores, scorers, samples, solutions, problems]) {
    const some = db.select({ id: table.id }).from(table).where(eq(table.importId, importId)).limit(100);
    const remove = db.delete(table).where(inArray(table.id, some)).prepare();
    await writeInBatches(db, () => remove.run().changes > 0);
  }
  db.delete(imports).where(eq(imports.id, importId)).run();
}

/** Sweeps an import that nobody has seen, and frees its id, so that dry runs leave no gaps in the list. */
export async function discardImport(db: Db, importId: number): Promise<void> {
  await sweepImport(db, importId);
  db.run(sql`update sqlite_sequence set seq = seq - 1 where name = 'imports' and seq = ${importId}`);
}

/** With the lock in hand, any hidden import has been undone, or is one whose process died. */
export async function sweepDeadImports(db: Db, projectId: number): Promise<void> {
  for (const { id } of db
    .select()
    .from(imports)
    .where(and(eq(imports.hidden, true), eq(imports.projectId, projectId)))
    .all()) {
    const undone = loggedImports(db, projectId, true).find((each) => each.id === id);
    if (undone) await restoreStored(db, projectId, undone);
    await sweepImport(db, id);
  }
}
