import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import Database from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "./migrate.ts";

export type Db = BetterSQLite3Database & {
  $client: Database.Database;
  /** The data folder, as an absolute path. */
  folder: string;
};

/** Opens the database of a data folder, creating and migrating it as needed. */
export function openDatabase(dataFolder: string): Db {
  const folder = resolve(dataFolder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Commands and jobs write beside the server, so a writer waits its turn.
  const sqlite = new Database(join(folder, "stepmark.db"), { timeout: 30_000 });
  try {
    migrate(sqlite, folder);
    // After WAL is on, where the default is NORMAL, which can lose acknowledged commits in a power cut.
    sqlite.pragma("synchronous = FULL");
    sqlite.pragma("foreign_keys = ON");
    sqlite.pragma("journal_size_limit = 67108864");
  } catch (error) {
    sqlite.close();
    throw error;
  }
  return Object.assign(drizzle({ client: sqlite, casing: "snake_case" }), { folder });
}

export function closeDatabase(db: Db): void {
  db.$client.close();
}
