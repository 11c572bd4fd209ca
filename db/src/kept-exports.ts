/** Kept exports are files beside the database. A backup carries them in a table of its own, in pieces. */
import { createHash } from "node:crypto";
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "@stepmark/core";
import type { Database } from "better-sqlite3";
import { moveIntoPlace } from "./copy-database.ts";

interface KeptExport {
  id: string;
  name: string;
  sha256: string;
}

export function listKeptExports(sqlite: Database): KeptExport[] {
  return sqlite
    .prepare<[], KeptExport>("select id, name, sha256 from export_files where name is not null")
    .all();
}

// A backup may come from anywhere, so its ids are not trusted as paths.
const pathOf = (folder: string, id: string): string => join(folder, "exports", basename(id));

/** Reads a kept export's file a piece at a time, and says whether it is there and unchanged. */
export function readKeptExport(folder: string, kept: KeptExport, take?: (piece: Buffer) => void): boolean {
  let handle: number;
  try {
    handle = openSync(pathOf(folder, kept.id), "r");
  } catch (error) {
    if ((error as { code?: string }).code === "ENOENT") return false;
    throw error;
  }
  try {
    const hash = createHash("sha256");
    const buffer = Buffer.alloc(1024 ** 2);
    for (;;) {
      const piece = buffer.subarray(0, readSync(handle, buffer));
      take?.(piece);
      if (piece.length === 0) return hash.digest("hex") === kept.sha256;
      hash.update(piece);
    }
  } finally {
    closeSync(handle);
  }
}

/** Puts the kept exports into a backup. `leftOut` names those whose files are missing or changed. */
export function packKeptExports(backup: Database, folder: string): { packed: number; leftOut: string[] } {
  return backup.transaction(() => {
    backup.exec(`
      delete from export_files where name is null;
      drop table if exists export_pieces;
      create table export_pieces (number integer primary key, export_id text not null, bytes blob not null);
    `);
    const insert = backup.prepare("insert into export_pieces (export_id, bytes) values (?, ?)");
    const all = listKeptExports(backup);
    const broken = all.filter((kept) => !readKeptExport(folder, kept, (piece) => insert.run(kept.id, piece)));
    for (const { id } of broken) backup.prepare("delete from export_pieces where export_id = ?").run(id);
    return { packed: all.length - broken.length, leftOut: broken.map(({ name }) => name) };
  })();
}

/** Moves a backup's kept exports into a data folder. One that is there already has the same content. */
export function unpackKeptExports(backup: Database, folder: string): void {
  if (!backup.prepare("select 1 from sqlite_schema where name = 'export_pieces'").get()) return;
  mkdirSync(join(folder, "exports"), { recursive: true });
  const pieces = backup
    .prepare<[string], Buffer>("select bytes from export_pieces where export_id = ? order by number")
    .pluck();
  for (const kept of listKeptExports(backup)) {
    if (!pieces.get(kept.id)) continue;
    const partial = `${pathOf(folder, kept.id)}.partial`;
    try {
      writeFileSync(partial, "");
      const hash = createHash("sha256");
      for (const piece of pieces.iterate(kept.id)) {
        appendFileSync(partial, piece);
        hash.update(piece);
      }
      if (hash.digest("hex") !== kept.sha256)
        throw new UserError("damaged", `The kept export "${kept.name}" has changed.`);
      moveIntoPlace(partial, pathOf(folder, kept.id));
    } finally {
      rmSync(partial, { force: true });
    }
  }
  backup.exec("drop table export_pieces");
}
