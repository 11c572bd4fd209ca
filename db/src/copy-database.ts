import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "@stepmark/core";
import Database from "better-sqlite3";

/** "STPB", in the header of a backup, so that no other file is ever replaced by one. */
export const BACKUP_MARK = 0x53545042;

/** The moment as part of a file's name, such that names sort by age. */
export function momentInName(): string {
  return new Date().toISOString().replace(/[-:]/g, "");
}

/** Where to put a backup that Stepmark takes by itself. */
export function ownBackupPath(folder: string, occasion: string): string {
  mkdirSync(join(folder, "backups"), { recursive: true });
  return join(folder, "backups", `${occasion}-${momentInName()}.db`);
}

/**
 * Copies a database as it stands at one moment, while others go on writing to it. `file` appears only once
 * the copy is checked and on disk. `finish` may change the copy first.
 */
export function copyDatabase(
  source: Database.Database,
  file: string,
  finish?: (copy: Database.Database) => void,
): void {
  const partial = `${file}.partial`;
  const clear = (): void => {
    for (const end of ["", "-journal", "-wal", "-shm"]) rmSync(partial + end, { force: true });
  };
  clear();
  try {
    writeFileSync(partial, "", { mode: 0o600, flag: "wx" });
    source.prepare("vacuum into ?").run(partial);
    const copy = new Database(partial);
    try {
      copy.pragma(`application_id = ${BACKUP_MARK}`);
      const verdict = copy.pragma("integrity_check(1)", { simple: true });
      if (verdict !== "ok") throw new UserError("damaged", `${source.name} is damaged: ${verdict}.`, 500);
      finish?.(copy);
    } finally {
      copy.close();
    }
    moveIntoPlace(partial, file);
  } finally {
    clear();
  }
}

/** A rename that survives a power cut. */
export function moveIntoPlace(from: string, to: string): void {
  sync(from, "r+");
  renameSync(from, to);
  // Windows cannot open a folder.
  if (process.platform !== "win32") sync(dirname(to), "r");
}

function sync(path: string, flags: string): void {
  const handle = openSync(path, flags);
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** Whether an error means that the file is corrupt, as opposed to a full disk or a lack of permission. */
export function isDamage(error: unknown): boolean {
  return /^(SQLITE_CORRUPT|SQLITE_NOTADB|damaged)/.test(String((error as { code?: string }).code));
}
