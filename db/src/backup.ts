import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UserError } from "@stepmark/core";
import Database from "better-sqlite3";
import { BACKUP_MARK, copyDatabase, isDamage } from "./copy-database.ts";
import { packKeptExports } from "./kept-exports.ts";
import { tryLock } from "./lock.ts";
import type { Db } from "./open.ts";

export interface Contents {
  projects: number;
  annotations: number;
}

export interface Backup extends Contents {
  file: string;
  bytes: number;
  keptExports: number;
  /** The names of kept exports whose files are missing or changed. */
  leftOut: string[];
}

export function countContents(sqlite: Database.Database): Contents {
  const count = (table: string): number =>
    sqlite.prepare(`select count(*) from ${table}`).pluck().get() as number;
  return { projects: count("projects"), annotations: count("annotations") };
}

/** Writes the database and the kept exports to one SQLite file, which may replace an earlier backup. */
export function backUp({ $client, folder }: Pick<Db, "$client" | "folder">, path: string): Backup {
  const file = resolve(path);
  if (!existsSync(dirname(file)))
    throw new UserError("file", `The folder ${dirname(file)} does not exist. Create it first.`);
  if (existsSync(file)) assertReplaceable(file, folder, $client);

  const lock = tryLock(folder, "backup", 600_000);
  if (!lock) throw new UserError("busy", `Another backup of ${folder} is running. Try again later.`, 503);
  try {
    const backup: Backup = { file, bytes: 0, projects: 0, annotations: 0, keptExports: 0, leftOut: [] };
    copyDatabase($client, file, (copy) => {
      const { packed, leftOut } = packKeptExports(copy, folder);
      Object.assign(backup, countContents(copy), { keptExports: packed, leftOut });
    });
    return { ...backup, bytes: statSync(file).size };
  } finally {
    lock.release();
  }
}

function assertReplaceable(file: string, folder: string, source: Database.Database): void {
  const stats = statSync(file);
  if (stats.isFile() && stats.size === 0) return;
  const earlier = stats.isFile() && contentsOfBackup(file);
  if (!earlier)
    throw new UserError("file", `${file} exists and is not a Stepmark backup. Choose another file name.`);
  // A mistyped --data makes a new, empty folder.
  if (earlier.projects > 0 && countContents(source).projects === 0) {
    throw new UserError(
      "empty-data",
      `${folder} holds no project, so the backup in ${file} was not replaced. Check --data, or choose another file name.`,
    );
  }
}

function contentsOfBackup(file: string): Contents | null {
  const sqlite = new Database(file, { readonly: true });
  try {
    // A backup that was put in place by hand keeps its mark, but a database in use is in WAL mode.
    const isBackup =
      sqlite.pragma("application_id", { simple: true }) === BACKUP_MARK &&
      sqlite.pragma("journal_mode", { simple: true }) !== "wal";
    return isBackup ? countContents(sqlite) : null;
  } catch (error) {
    if (isDamage(error)) return null;
    throw error;
  } finally {
    sqlite.close();
  }
}
