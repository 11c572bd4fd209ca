import { isShortOfRoom, SHORT_LOG_PAGES } from "./disk-room.ts";
import { CHECKPOINT_PAGES, type Db } from "./open.ts";
import { prepared } from "./prepared.ts";

interface Waiting {
  work: () => unknown;
  resolve: (value: unknown) => void;
  reject: (error: unknown) => void;
  since: number;
}

const groupOf = prepared(({ $client }) => {
  // A savepoint keeps a copy of each page that it changes, and past 64 kB would keep them in a temporary file.
  $client.pragma("temp_store = memory");
  return {
    waiting: [] as Waiting[],
    roomCheckedAt: Number.NEGATIVE_INFINITY,
    busyTimeoutMs: $client.pragma("busy_timeout", { simple: true }) as number,
    // Inside a transaction this is a savepoint, so one piece of work that fails takes no other with it.
    alone: $client.transaction((work: () => unknown) => work()),
  };
});

/**
 * Like `write`, but work that arrives together shares one commit, and so one sync of the disk. The promise
 * settles only after that commit. While another process holds the write lock, the thread stays free.
 */
export function writeInGroup<T>(db: Db, work: () => T): Promise<T> {
  const { waiting } = groupOf(db);
  return new Promise((resolve, reject) => {
    if (waiting.length === 0) setImmediate(commitGroup, db);
    waiting.push({ work, resolve: resolve as Waiting["resolve"], reject, since: performance.now() });
  });
}

const CHECK_ROOM_EVERY_MS = 250;

/** A log that meets the end of the disk before its usual length would never be emptied. */
function fitLogToRoom(db: Db): void {
  const group = groupOf(db);
  if (performance.now() - group.roomCheckedAt < CHECK_ROOM_EVERY_MS) return;
  group.roomCheckedAt = performance.now();
  db.$client.pragma(`wal_autocheckpoint = ${isShortOfRoom(db) ? SHORT_LOG_PAGES : CHECKPOINT_PAGES}`);
}

function commitGroup(db: Db): void {
  const sqlite = db.$client;
  const { waiting, alone, busyTimeoutMs } = groupOf(db);
  try {
    fitLogToRoom(db);
    // SQLite's own waiting blocks the thread, and backs off until it sleeps through the gaps between a job's batches.
    sqlite.exec("pragma busy_timeout = 0; begin immediate");
  } catch (error) {
    const busy = (error as { code?: string }).code?.startsWith("SQLITE_BUSY");
    if (busy && performance.now() - (waiting[0]?.since ?? 0) < busyTimeoutMs) setTimeout(commitGroup, 1, db);
    else for (const { reject } of waiting.splice(0)) reject(error);
    return;
  } finally {
    if (sqlite.open) sqlite.exec(`pragma busy_timeout = ${busyTimeoutMs}`);
  }

  const group = waiting.splice(0);
  try {
    const answers = group.map(({ work, resolve, reject }) => {
      try {
        const value = alone(work);
        return () => resolve(value);
      } catch (error) {
        // A full disk ends the whole transaction, and with it the work before this.
        if (!sqlite.inTransaction) throw error;
        return () => reject(error);
      }
    });
    sqlite.exec("commit");
    for (const answer of answers) answer();
  } catch (error) {
    if (sqlite.inTransaction) sqlite.exec("rollback");
    for (const { reject } of group) reject(error);
  }
}
