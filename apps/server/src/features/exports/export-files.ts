import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  describeExport,
  type ExportFile,
  type ExportOptions,
  type ExportSummary,
  UserError,
} from "@stepmark/core";
import { type Db, exportFiles, write } from "@stepmark/db";
import { WRITERS } from "@stepmark/formats";
import { and, desc, eq, isNull, lt, or } from "drizzle-orm";
import { logChange } from "../audit/audit-log.ts";
import type { Project } from "../projects/find-project.ts";

type Row = typeof exportFiles.$inferSelect;

const DAY_MS = 86_400_000;

export function exportPath(db: Db, id: string): string {
  return join(db.folder, "exports", id);
}

function findExportFile(db: Db, project: Project, idOrName: string): Row | undefined {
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

export function getExportFile(db: Db, project: Project, idOrName: string): Row {
  const file = findExportFile(db, project, idOrName);
  if (!file)
    throw new UserError(
      "not-found",
      `This project has no export "${idOrName}". One with no name is kept for a day.`,
      404,
    );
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

/** Keeps what `produce` writes. The file is on disk before it is listed. */
export async function storeExportFile(
  db: Db,
  project: Project,
  { format, training, keepAs }: ExportOptions,
  produce: (sink: (chunks: Iterable<string>) => Promise<void>) => Promise<ExportSummary>,
): Promise<ExportSummary> {
  const assertNameIsFree = (): void => {
    if (keepAs && findExportFile(db, project, keepAs))
      throw new UserError(
        "name-taken",
        `An export is kept as "${keepAs}" already, and is never overwritten. Choose another name.`,
        409,
      );
  };
  assertNameIsFree();
  const id = randomUUID();
  const hash = createHash("sha256");
  function* hashed(chunks: Iterable<string>): Generator<string> {
    for (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  mkdirSync(join(db.folder, "exports"), { recursive: true });
  try {
    const summary = await produce((chunks) => writeFile(exportPath(db, id), hashed(chunks), { flush: true }));
    const { extension, mediaType } = WRITERS[format];
    const stem =
      keepAs ??
      [project.name, format, ...(training ? ["training"] : []), new Date().toISOString().slice(0, 10)].join(
        "-",
      );
    const { headline, leftOut } = describeExport(summary);
    write(db, () => {
      assertNameIsFree();
      db.insert(exportFiles)
        .values({
          id,
          projectId: project.id,
          name: keepAs,
          fileName: `${stem.replace(/[^\p{L}\p{N}._-]+/gu, "-")}.${extension}`,
          mediaType,
          bytes: statSync(exportPath(db, id)).size,
          sha256: hash.digest("hex"),
          description: [headline, leftOut].filter(Boolean).join(" "),
          createdAt: Date.now(),
        })
        .run();
    });
    return { ...summary, file: id };
  } catch (error) {
    rmSync(exportPath(db, id), { force: true });
    throw error;
  }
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
