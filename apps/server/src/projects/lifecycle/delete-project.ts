import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@stepmark/core";
import {
  type Db,
  forgetLock,
  imports,
  is,
  jobs,
  type Lock,
  members,
  projects,
  tryLock,
  write,
  writeInBatches,
} from "@stepmark/db";
import { and, eq, ne } from "drizzle-orm";
import { exportPath, listExportFiles } from "../../exports/export-files.ts";
import { logChange } from "../../store/audit-log.ts";
import { askToCancel, getJob } from "../../store/jobs/jobs.ts";
import type { JobContext } from "../../store/jobs/run-job.ts";
import { getProjectById, type Project } from "../../store/projects.ts";
import { renameInAcceptFrom } from "../accept-from.ts";
import { type ProjectTable, projectTables } from "./project-tables.ts";
import { forgetDeletion, formerNameOf, noteDeletion } from "./unfinished-deletions.ts";

const ROWS_AT_ONCE = 100;
const MOST_PASSES = 5;

export function assertConfirmed(db: Db, project: Project, typed: string): void {
  const name = formerNameOf(db, project) ?? project.name;
  if (![name, project.name].includes(typed.trim().normalize("NFC")))
    throw new UserError(
      "not-confirmed",
      `Nothing was deleted. To confirm, give the project's name exactly: ${name}`,
      422,
    );
}

/** Removes every row and export file of a project. If it stops half way, running it again finishes the work. */
export async function deleteProject(
  db: Db,
  project: Project,
  _input: unknown,
  job: JobContext,
): Promise<{ name: string }> {
  const name = beginDeletion(db, project, job);
  const lock = await waitForOtherWork(db, project, job);
  try {
    // From here on a reader sees none of its solutions, rather than some.
    db.update(imports).set({ hidden: true }).where(eq(imports.projectId, project.id)).run();
    for (let pass = 1; ; pass++) {
      try {
        await deleteEverything(db, project, name, job);
        break;
      } catch (error) {
        // A request that was under way has added a row to a table that had been cleared.
        if ((error as { code?: string }).code !== "SQLITE_CONSTRAINT_FOREIGNKEY" || pass === MOST_PASSES)
          throw error;
      }
    }
  } finally {
    lock.release();
  }
  forgetLock(db.folder, `import-${project.id}`);
  return { name };
}

/** One commit, after which nobody can work on the project or mistake it for a whole one. Returns its name. */
function beginDeletion(db: Db, { id }: Project, job: JobContext): string {
  return write(db, () => {
    // The job has to outlive the project, to say how it ended.
    db.update(jobs).set({ projectId: null }).where(eq(jobs.id, job.id)).run();
    const project = getProjectById(db, id);
    const formerName = formerNameOf(db, project);
    if (formerName !== null) return formerName;
    noteDeletion(db, project);
    renameInAcceptFrom(db, project.name, null);
    db.update(projects)
      .set({ name: `${project.name} (partly deleted, no. ${id})`, archivedAt: Date.now() })
      .where(eq(projects.id, id))
      .run();
    db.update(members).set({ removedAt: Date.now() }).where(eq(members.projectId, id)).run();
    logChange(db, null, job.actor, "data", `Began to delete the project ${project.name}.`);
    return project.name;
  });
}

/** Cancels the project's jobs, in whatever process, and returns its import lock once they have ended. */
async function waitForOtherWork(db: Db, project: Project, job: JobContext): Promise<Lock> {
  for (; ; await sleep(100)) {
    const running = db
      .select({ id: jobs.id })
      .from(jobs)
      .where(and(eq(jobs.projectId, project.id), is(jobs.state, "running"), ne(jobs.kind, "deletion")))
      .all()
      // This notices a job whose process has died.
      .filter(({ id }) => getJob(db, id).state === "running");
    for (const { id } of running) askToCancel(db, id);
    const lock = running.length === 0 && tryLock(db.folder, `import-${project.id}`);
    if (lock) return lock;
    job.report(0, () => "Stopping the project's other jobs");
  }
}

async function deleteEverything(db: Db, project: Project, name: string, job: JobContext): Promise<void> {
  for (const { id } of listExportFiles(db, project)) rmSync(exportPath(db, id), { force: true });
  const tables = projectTables(db);
  for (const [index, table] of tables.entries()) {
    const report = (): void =>
      job.report(index / tables.length, () => `Deleting ${table.name.replaceAll("_", " ")}`);
    report();
    await writeInBatches(db, batchDeleter(db, project, table), report);
  }
  write(db, () => {
    forgetDeletion(db, project);
    if (db.delete(projects).where(eq(projects.id, project.id)).run().changes > 0)
      logChange(db, null, job.actor, "data", `Deleted the project ${name}.`);
  });
}

/** Walks the whole table by rowid: a step then stays short even where no index leads to the project's rows. */
function batchDeleter(db: Db, project: Project, { name, belongs }: ProjectTable): () => boolean {
  const endOfStep = db.$client
    .prepare(
      `select max(id) from (select rowid as id from "${name}" where rowid > ? order by rowid limit ${ROWS_AT_ONCE})`,
    )
    .pluck();
  const remove = db.$client.prepare(
    `delete from "${name}" not indexed where rowid > :after and rowid <= :end and (${belongs})`,
  );
  let after = 0;
  return () => {
    const end = endOfStep.get(after) as number | null;
    if (end === null) return false;
    remove.run({ after, end, project: project.id });
    after = end;
    return true;
  };
}
