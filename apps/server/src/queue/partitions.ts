import { type Db, param, prepared, projects } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";

/** The queue is served partition by partition, lowest first, and within a partition by position. */
export const PARTITION = {
  /** Only for reviewers and admins. */
  pilot: 0,
  /** Someone has labelled or holds it: partly labelled solutions are finished first. */
  started: 1,
  prioritised: 2,
  /** Queued after its import: selected, relabelled or handed back. */
  queued: 3,
} as const;

const FIRST_IMPORT_PARTITION = 10;

/** Each import's untouched solutions have a partition of their own, so a hidden import is passed over at once. */
export function partitionOfImport(importId: number): number {
  return FIRST_IMPORT_PARTITION + importId;
}

export function importOfPartition(queuePartition: number): number | null {
  return queuePartition > FIRST_IMPORT_PARTITION ? queuePartition - FIRST_IMPORT_PARTITION : null;
}

const advance = prepared((db) =>
  db
    .update(projects)
    .set({ queuePosition: sql`${projects.queuePosition} + 1` })
    .where(eq(projects.id, param("id")))
    .returning({ position: projects.queuePosition })
    .prepare(),
);

/** A position past every annotator's cursor. */
export function nextPosition(db: Db, projectId: number): number {
  return advance(db).get({ id: projectId }).position;
}
