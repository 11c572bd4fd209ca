import { fileURLToPath } from "node:url";
import { UserError } from "@stepmark/core";
import type { Database } from "better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { copyDatabase, ownBackupPath } from "./copy-database.ts";
import { tryLock } from "./lock.ts";

// The build copies the folder to the same place relative to the bundle.
const MIGRATIONS = fileURLToPath(new URL("../migrations", import.meta.url));

/** `what` names the data, of which `version` counts the migrations. */
export function assertNotNewer(version: number, what: string): void {
  if (version > readMigrationFiles({ migrationsFolder: MIGRATIONS }).length)
    throw new UserError(
      "newer-data",
      `${what} was written by a newer Stepmark. Upgrade Stepmark to open it.`,
    );
}

/**
 * Brings the database up to date, all or nothing. `user_version` counts the migrations applied.
 * Drizzle's own migrator is not used because it commits before foreign keys can be checked.
 */
export function migrate(sqlite: Database, folder: string): void {
  const migrations = readMigrationFiles({ migrationsFolder: MIGRATIONS });
  const applied = (): number => sqlite.pragma("user_version", { simple: true }) as number;
  if (applied() === migrations.length) return;

  const lock = tryLock(folder, "migrate", 600_000);
  if (!lock)
    throw new UserError("busy", `Another process is upgrading ${folder}. Try again when it has finished.`);
  try {
    const from = applied();
    if (from === migrations.length) return;
    assertNotNewer(from, folder);
    if (from > 0) copyDatabase(sqlite, ownBackupPath(folder, "before-upgrade"));
    // Stored in the file. WAL lets readers carry on during a write.
    sqlite.pragma("journal_mode = WAL");
    // This has no effect inside a transaction, and with keys on, rebuilding a table would cascade deletes.
    sqlite.pragma("foreign_keys = OFF");
    sqlite
      .transaction(() => {
        for (const statement of migrations.slice(from).flatMap((each) => each.sql)) sqlite.exec(statement);
        if ((sqlite.pragma("foreign_key_check") as unknown[]).length > 0) {
          throw new Error("A migration would leave rows that refer to nothing. The database is unchanged.");
        }
        sqlite.pragma(`user_version = ${migrations.length}`);
      })
      .immediate();
  } finally {
    sqlite.pragma("foreign_keys = ON");
    lock.release();
  }
}
