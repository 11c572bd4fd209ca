import { type Db, imports, is, jobs } from "@stepmark/db";
import { and, eq, inArray, notExists } from "drizzle-orm";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { withImportLock } from "./import-lock.ts";

/** The projects in which an import that failed, died or was undone has left hidden rows that no job is working on. */
export function projectsWithLeftovers(db: Db): number[] {
  const working = and(
    eq(jobs.projectId, imports.projectId),
    is(jobs.state, "running"),
    inArray(jobs.kind, ["import", "undo", "run", "selection", "deletion", "cleanup"]),
  );
  return db
    .selectDistinct({ id: imports.projectId })
    .from(imports)
    .where(and(eq(imports.hidden, true), notExists(db.select({ id: jobs.id }).from(jobs).where(working))))
    .all()
    .map(({ id }) => id);
}

/** The work of a job of kind `cleanup`. Taking the import lock is what deletes the rows. */
export function cleanUpImports(db: Db, project: Project, _input: unknown, job: JobContext): Promise<void> {
  return withImportLock(db, project.id, job, async () => {});
}
