import { setTimeout as sleep } from "node:timers/promises";
import { type Db, tryLock } from "@stepmark/db";
import { applyAllChanges } from "../queue/apply-changes.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import { deleteHiddenImports } from "./delete-hidden-imports.ts";
import { purgeDeletedScorers } from "./purge-deleted-scorers.ts";

/** Imports run one at a time per project, across processes. What a killed process left is cleaned up before `work` starts. */
export async function withImportLock<T>(
  db: Db,
  projectId: number,
  job: JobContext,
  work: () => Promise<T>,
): Promise<T> {
  let lock = tryLock(db.folder, `import-${projectId}`);
  while (!lock) {
    await sleep(100);
    job.report(0, () => "Waiting for another import into this project");
    lock = tryLock(db.folder, `import-${projectId}`);
  }
  try {
    await deleteHiddenImports(db, projectId);
    await purgeDeletedScorers(db, projectId);
    await applyAllChanges(db);
    return await work();
  } finally {
    lock.release();
  }
}
