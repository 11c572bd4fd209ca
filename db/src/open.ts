import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "@stepmark/core";
import Database from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { type Lock, trySharedLock } from "./lock.ts";
import { migrate } from "./migrate.ts";
import { keepPlansWithLimits } from "./stable-limits.ts";

export const DATABASE_FILE = "stepmark.db";

/** Every open database shares this lock, and a restore needs it to itself. */
export const IN_USE_LOCK = "in-use";

/** Four times SQLite's default. Claims and submits rewrite the same few pages, and a checkpoint copies each once. */
export const CHECKPOINT_PAGES = 4000;

export type Db = BetterSQLite3Database & {
  $client: Database.Database;
  /** The data folder, as an absolute path. */
  folder: string;
  inUse: Lock;
};

/** Returns its absolute path. Only its owner may look inside. */
export function makeDataFolder(dataFolder: string): string {
  const folder = resolve(dataFolder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** It holds password hashes, and the folder may have been made by someone else. SQLite's logs take its mode. */
function createForOwner(file: string): void {
  try {
    // Never opens one that exists: closing that would drop every lock that this process has on it.
    writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

/** Opens the database of a data folder, creating and migrating it as needed. */
export function openDatabase(dataFolder: string): Db {
  const folder = makeDataFolder(dataFolder);
  const inUse = trySharedLock(folder, IN_USE_LOCK, 2000);
  if (!inUse)
    throw new UserError(
      "busy",
      `A backup is being restored to ${folder}. Try again when it has finished.`,
      503,
    );
  let sqlite: Database.Database | undefined;
  try {
    createForOwner(join(folder, DATABASE_FILE));
    // Commands and jobs write beside the server, so a writer waits its turn.
    sqlite = new Database(join(folder, DATABASE_FILE), { timeout: 30_000 });
    // WAL's default is NORMAL, which can lose acknowledged commits in a power cut. This overrides it for good.
    sqlite.pragma("synchronous = FULL");
    // On macOS a plain fsync stops at the drive's cache. Other systems ignore this.
    sqlite.pragma("fullfsync = ON");
    migrate(sqlite, folder);
    keepPlansWithLimits(sqlite);
    // A backup that was put in place by hand is not in WAL mode yet.
    sqlite.pragma("journal_mode = WAL");
    sqlite.pragma("foreign_keys = ON");
    sqlite.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    sqlite.pragma("journal_size_limit = 67108864");
  } catch (error) {
    sqlite?.close();
    inUse.release();
    throw error;
  }
  return Object.assign(drizzle({ client: sqlite, casing: "snake_case" }), { folder, inUse });
}

export function closeDatabase(db: Db): void {
  db.$client.close();
  db.inUse.release();
}
