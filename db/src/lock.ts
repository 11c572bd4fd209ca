import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";

export interface Lock {
  release(): void;
}

/**
 * Takes a named lock across processes, or returns null if it is still taken after `waitMs`. The lock is
 * an exclusive transaction on an empty SQLite file, so the system drops it when its process dies:
 * there are no heartbeats to wait out and no process ids to trust.
 */
export function tryLock(folder: string, name: string, waitMs = 0): Lock | null {
  return take(folder, name, waitMs, "begin exclusive");
}

/** Any number may hold a lock this way, and while one does, `tryLock` cannot take it. */
export function trySharedLock(folder: string, name: string, waitMs = 0): Lock | null {
  return take(folder, name, waitMs, "begin; select 1 from sqlite_schema");
}

function take(folder: string, name: string, waitMs: number, statements: string): Lock | null {
  mkdirSync(join(folder, "locks"), { recursive: true });
  const file = new Database(join(folder, "locks", name), { timeout: waitMs });
  try {
    file.pragma("journal_mode = MEMORY");
    file.exec(statements);
    return { release: () => void file.close() };
  } catch (error) {
    file.close();
    if ((error as { code?: string }).code === "SQLITE_BUSY") return null;
    throw error;
  }
}

/** Removes the file of a lock whose name will never be used again. */
export function forgetLock(folder: string, name: string): void {
  rmSync(join(folder, "locks", name), { force: true });
}
