import { cpSync, existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "@stepmark/core";
import Database from "better-sqlite3";
import { backUp, type Contents, countContents } from "./backup.ts";
import { copyDatabase, isDamage, moveIntoPlace, ownBackupPath } from "./copy-database.ts";
import { unpackKeptExports } from "./kept-exports.ts";
import { tryLock } from "./lock.ts";
import { assertNotNewer } from "./migrate.ts";
import { DATABASE_FILE, IN_USE_LOCK, makeDataFolder } from "./open.ts";

export interface Restored extends Contents {
  data: string;
  /** Where what the folder held is now, if it held anything. */
  replaced: string | null;
}

/** Makes a data folder what it was at a backup. Its database is changed by one rename, at the very end. */
export function restore(dataFolder: string, path: string): Restored {
  const file = resolve(path);
  if (!statSync(file).isFile()) throw new UserError("file", `${file} is not a file. Name the backup itself.`);
  const folder = makeDataFolder(dataFolder);
  const lock = tryLock(folder, IN_USE_LOCK);
  if (!lock) {
    throw new UserError(
      "in-use",
      `${folder} is in use by a Stepmark server or command. Stop it first, or restore to another folder with --data.`,
      409,
    );
  }
  const live = join(folder, DATABASE_FILE);
  const staged = `${live}.restored`;
  try {
    const contents = stage(file, staged, folder);
    const replaced = existsSync(live) ? keepReplaced(folder, live) : null;
    // SQLite would apply a log that was left here to the restored database.
    for (const end of ["-wal", "-shm", "-journal"]) rmSync(live + end, { force: true });
    moveIntoPlace(staged, live);
    return { data: folder, ...contents, replaced };
  } finally {
    rmSync(staged, { force: true });
    lock.release();
  }
}

function stage(file: string, staged: string, folder: string): Contents {
  const backup = new Database(file, { readonly: true });
  try {
    const version = backup.pragma("user_version", { simple: true }) as number;
    if (version === 0 || !backup.prepare("select 1 from sqlite_schema where name = 'solution_steps'").get())
      throw new UserError("not-a-backup", `${file} is not a Stepmark backup. Nothing was changed.`);
    assertNotNewer(version, file);
    copyDatabase(backup, staged, (copy) => {
      unpackKeptExports(copy, folder);
      copy.pragma("application_id = 0");
      copy.pragma("journal_mode = WAL");
    });
    return countContents(backup);
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new UserError(
      "bad-backup",
      `${file} is damaged, or is not a Stepmark backup (${(error as Error).message}). Nothing was changed.`,
    );
  } finally {
    backup.close();
  }
}

function keepReplaced(folder: string, live: string): string {
  const file = ownBackupPath(folder, "before-restore");
  // An unreadable database is copied byte for byte. It is copied first, since closing a database folds in its log.
  const rawCopy = file.replace(/\.db$/, "-damaged");
  const sqlite = new Database(live);
  try {
    return backUp({ $client: sqlite, folder }, file).file;
  } catch (error) {
    // SQLITE_ERROR is a missing table, as in an emptied file.
    if (!isDamage(error) && (error as { code?: string }).code !== "SQLITE_ERROR") throw error;
    mkdirSync(rawCopy);
    for (const name of [DATABASE_FILE, `${DATABASE_FILE}-wal`, "exports"]) {
      if (existsSync(join(folder, name)))
        cpSync(join(folder, name), join(rawCopy, name), { recursive: true });
    }
    return rawCopy;
  } finally {
    sqlite.close();
  }
}
