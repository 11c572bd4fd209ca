import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { DAY_MS, formatBytes, type Role, UserError } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { LIMITS } from "@stepmark/formats";
import type { Project } from "../store/projects.ts";
import type { ImportPath, NamedPath } from "./input-files.ts";

export function uploadPath(db: Pick<Db, "folder">, id: string): string {
  return join(db.folder, "uploads", id);
}

/** Who names an upload, and where. */
interface Asker {
  db: Db;
  project: Project;
  role: Role;
}

/** An upload's id is a UUID that starts with its project's id, so that no table has to follow the files. */
function idPrefix(projectId: number): string {
  return projectId.toString(16).padStart(8, "0");
}

/** The path of an upload that a request names. Only an admin can use one in another project. */
export function getUpload({ db, project, role }: Asker, id: string): string {
  const path = uploadPath(db, id);
  if ((role === "admin" || id.startsWith(idPrefix(project.id))) && existsSync(path)) return path;
  throw new UserError(
    "not-found",
    "There is no such upload. They are kept for a day: upload the file again.",
    404,
  );
}

/** A request names one upload, or several with their names. */
export function getUploads(
  asker: Asker,
  upload: string | undefined,
  files?: { upload: string; name: string }[],
): ImportPath {
  if (upload && !files) return getUpload(asker, upload);
  if (upload || !files)
    throw new UserError("invalid", "Give either one upload, or several as files.").about("upload");
  return getNamedUploads(asker, files);
}

export function getNamedUploads(asker: Asker, files: { upload: string; name: string }[]): NamedPath[] {
  return files.map((file) => ({
    path: getUpload(asker, file.upload),
    name: posix.normalize(file.name.replaceAll("\\", "/")),
  }));
}

export function assertUploadFits(bytes: number): void {
  if (bytes > LIMITS.uploadBytes) {
    throw new UserError(
      "too-large",
      `An upload may be at most ${formatBytes(LIMITS.uploadBytes)}. Gzip the file, split it, or import it by its path on the command line.`,
      413,
    );
  }
}

/** Spools a stream to the data folder: a file is hashed before it is read, and may be previewed first. */
export async function saveUpload(
  db: Pick<Db, "folder">,
  source: AsyncIterable<Buffer>,
  projectId = 0,
): Promise<{ upload: string; bytes: number }> {
  const upload = idPrefix(projectId) + randomUUID().slice(8);
  mkdirSync(join(db.folder, "uploads"), { recursive: true });
  let bytes = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of source) {
      bytes += chunk.length;
      assertUploadFits(bytes);
      yield chunk;
    }
  }
  try {
    await pipeline(counted, createWriteStream(uploadPath(db, upload)));
  } catch (error) {
    removeUpload(db, upload);
    throw error;
  }
  return { upload, bytes };
}

export function removeUpload(db: Pick<Db, "folder">, id: string): void {
  rmSync(uploadPath(db, id), { force: true });
}

export function removeOldUploads(db: Db): void {
  const folder = join(db.folder, "uploads");
  for (const id of existsSync(folder) ? readdirSync(folder) : []) {
    if (statSync(uploadPath(db, id)).mtimeMs < Date.now() - DAY_MS) removeUpload(db, id);
  }
}
