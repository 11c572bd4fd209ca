/**
 * Keeps long jobs from filling the disk. SQLite cannot recover from that by itself: deleting rows needs room in the
 * log, and emptying the log needs room in the database file.
 */
import { existsSync, readFileSync, statfsSync, statSync } from "node:fs";
import { UserError } from "@stepmark/core";
import type { Db } from "./open.ts";
import { prepared } from "./prepared.ts";

const MB = 1024 * 1024;
/** Below this, logs are kept short. Otherwise an import's can reach 64 MB, and needs as much again to be emptied. */
const SHORT_OF_ROOM = 256 * MB;
const RESERVE = { least: MB, most: 32 * MB };
const LIMITS_FILE = "/proc/self/limits";

/** The length of the log, in pages, at which it is emptied while the disk is short of room. */
export const SHORT_LOG_PAGES = 100;

const sizeOf = prepared(({ $client }) => {
  const now = $client.prepare<[], number>(
    "select page_count * page_size from pragma_page_count, pragma_page_size",
  );
  const bytes = (): number => now.pluck().get() ?? 0;
  return { bytes, atFirst: bytes() };
});

/** The size that the database has with all that is in its log, and in the transaction that is open. */
export function databaseBytes(db: Db): number {
  return sizeOf(db).bytes();
}

/** How far the database file can grow: to the end of the disk, or to the process's limit on a file's size. */
function roomToGrow(db: Db): number {
  const { bavail, bsize } = statfsSync(db.folder);
  const limit = existsSync(LIMITS_FILE) && /Max file size +(\d+)/.exec(readFileSync(LIMITS_FILE, "utf8"));
  return Math.min(bavail * bsize, limit ? Number(limit[1]) - statSync(db.$client.name).size : Infinity);
}

export function isShortOfRoom(db: Db): boolean {
  return roomToGrow(db) < SHORT_OF_ROOM;
}

/**
 * Call it before committing a batch that made the database larger. The new pages must fit in the log and in the
 * file, and leave a reserve for labelling. The reserve grows with the job, so a small one still runs on a small disk.
 */
export function assertRoomToCommit(db: Db): void {
  const { bytes, atFirst } = sizeOf(db);
  const unwritten = Math.max(0, bytes() - statSync(db.$client.name).size);
  const reserve = Math.min(RESERVE.most, Math.max(RESERVE.least, bytes() - atFirst));
  if (roomToGrow(db) >= 2 * unwritten + reserve) return;
  throw new UserError(
    "disk-full",
    "The server's disk is nearly full, so this was stopped, to leave room for labelling. Free some space and try again.",
    507,
  );
}

/** Moves the log into the database file and gives its space back, unless a long read still needs it. */
export function emptyLog({ $client }: Db): void {
  const timeout = $client.pragma("busy_timeout", { simple: true });
  // It holds the write lock while it waits for readers.
  $client.pragma("busy_timeout = 50");
  try {
    $client.pragma("wal_checkpoint(truncate)");
  } finally {
    $client.pragma(`busy_timeout = ${timeout}`);
  }
}
