import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, type ExportFile, UserError } from "@stepmark/core";
import { type Db, exportFiles, write } from "@stepmark/db";
import { and, desc, eq, isNull, lt, or } from "drizzle-orm";
import { logChange } from "../store/audit-log.ts";
import type { Project } from "../store/projects.ts";

type Row = typeof exportFiles.$inferSelect;

export function exportPath(db: Db, id: string): string {
  return join(db.folder, "exports", id);
}

export function findExportFile(db: Db, project: Project, idOrName: string): Row | undefined {
  return db
    .select()
    .from(exportFiles)
    .where(
      and(
        eq(exportFiles.projectId, project.id),
        or(eq(exportFiles.id, idOrName), eq(exportFiles.name, idOrName)),
      ),
    )
    .get();
}

export function noSuchExport(idOrName: string): UserError {
  return new UserError(
    "not-found",
    `This project has no export "${idOrName}". One with no name is kept for a day.`,
    404,
  );
}

export function getExportFile(db: Db, project: Project, idOrName: string): Row {
  const file = findExportFile(db, project, idOrName);
  if (!file) throw noSuchExport(idOrName);
  if (!existsSync(exportPath(db, file.id)))
    throw new UserError("gone", "This export's file is missing from the data folder.", 410);
  return file;
}

export function listExportFiles(db: Db, project: Project): ExportFile[] {
  return db
    .select()
    .from(exportFiles)
    .where(eq(exportFiles.projectId, project.id))
    .orderBy(desc(exportFiles.createdAt))
    .all();
}

export function deleteExportFile(db: Db, actor: string, project: Project, idOrName: string): void {
  const file = findExportFile(db, project, idOrName) ?? getExportFile(db, project, idOrName);
  write(db, () => {
    db.delete(exportFiles).where(eq(exportFiles.id, file.id)).run();
    logChange(db, project.id, actor, "data", `Deleted the export ${file.name ?? file.fileName}.`);
  });
  rmSync(exportPath(db, file.id), { force: true });
}

/** Removes exports with no name after a day, and files that a killed export left. */
export function removeOldExports(db: Db): void {
  const dayAgo = Date.now() - DAY_MS;
  db.delete(exportFiles)
    .where(and(isNull(exportFiles.name), lt(exportFiles.createdAt, dayAgo)))
    .run();
  const kept = new Set(
    db
      .select({ id: exportFiles.id })
      .from(exportFiles)
      .all()
      .map(({ id }) => id),
  );
  const folder = join(db.folder, "exports");
  for (const id of existsSync(folder) ? readdirSync(folder) : []) {
    if (!kept.has(id) && statSync(exportPath(db, id)).mtimeMs < dayAgo) rmSync(exportPath(db, id));
  }
}
