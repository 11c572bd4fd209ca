import { setTimeout as sleep } from "node:timers/promises";
import { assertRoomToCommit, databaseBytes, isShortOfRoom, SHORT_LOG_PAGES } from "./disk-room.ts";
import { writeInGroup } from "./group-commit.ts";
import { CHECKPOINT_PAGES, type Db } from "./open.ts";
import { prepared } from "./prepared.ts";
import { write } from "./transactions.ts";

/** How long one batch of a long job may hold the write lock while others are writing. */
export const BATCH_MS = 20;

/** With nobody else at work, fewer and longer batches rewrite far fewer index pages. */
const SHARED = { batchMs: BATCH_MS, gapMs: 20, checkpointPages: 1000 };
const ALONE = { batchMs: 80, gapMs: 10, checkpointPages: 16_000 };
/** Shorter batches, for background work that nobody waits for. */
const LOW_PRIORITY = { shared: { ...SHARED, batchMs: 6, gapMs: 40 }, alone: { ...SHARED, batchMs: 60 } };
const SHORT_OF_ROOM = { batchMs: 10, gapMs: 10, checkpointPages: SHORT_LOG_PAGES };
const ALONE_AFTER_MS = 1000;

const paceOf = prepared((db) => ({
  // `data_version` changes when another connection commits.
  dataVersion: db.$client.prepare("pragma data_version").pluck(),
  version: undefined as unknown,
  othersWroteAt: 0,
  releasedAt: 0,
}));

function isAlone(db: Db): boolean {
  const pace = paceOf(db);
  const version = pace.dataVersion.get();
  if (version !== pace.version) Object.assign(pace, { version, othersWroteAt: performance.now() });
  return performance.now() - pace.othersWroteAt > ALONE_AFTER_MS;
}

/**
 * Lets other writers in between two batches. SQLite's waiting writers poll rather than queue, so batches
 * that run back to back would starve them.
 */
export function yieldWriteLock(): Promise<void> {
  return sleep(SHARED.gapMs);
}

/**
 * Like `write`, but does not wait for the disk. Use it only for writes that are not acknowledged to anyone. The next ordinary commit, which
 * publishes the import or ends the job, syncs all that came before it.
 */
export function writeUnsynced<T>(db: Db, work: () => T, checkpointPages = ALONE.checkpointPages): T {
  if (db.$client.inTransaction) return work();
  db.$client.exec(`pragma synchronous = normal; pragma wal_autocheckpoint = ${checkpointPages}`);
  try {
    return write(db, work);
  } finally {
    db.$client.exec(`pragma synchronous = full; pragma wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  }
}

/**
 * Calls `step` in one short transaction until it returns false or time is up, and says whether there is
 * more. It first waits out what is left of the gap since the last batch.
 */
export async function writeBatch(
  db: Db,
  step: () => boolean,
  { lowPriority = false } = {},
): Promise<boolean> {
  const { shared, alone } = lowPriority ? LOW_PRIORITY : { shared: SHARED, alone: ALONE };
  const { batchMs, gapMs, checkpointPages } = isShortOfRoom(db)
    ? SHORT_OF_ROOM
    : isAlone(db)
      ? alone
      : shared;
  const rest = paceOf(db).releasedAt + gapMs - performance.now();
  if (rest > 0) await sleep(rest);
  try {
    return writeUnsynced(
      db,
      () => {
        const [before, until] = [databaseBytes(db), performance.now() + batchMs];
        let more = step();
        while (more && performance.now() < until) more = step();
        if (databaseBytes(db) > before) assertRoomToCommit(db);
        return more;
      },
      checkpointPages,
    );
  } finally {
    paceOf(db).releasedAt = performance.now();
  }
}

/** Calls `step` until it returns false, in short transactions with gaps between them. */
export async function writeInBatches(db: Db, step: () => boolean, afterBatch?: () => void): Promise<void> {
  while (await writeBatch(db, step)) afterBatch?.();
}

/**
 * Writes something for each item, a few at a time, on the server's own thread. It is for a short list whose results
 * may not be stored, as a job's are. The turns before a failure stay written.
 */
export async function writeInTurns<Item, Result>(
  db: Db,
  items: readonly Item[],
  writeOne: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < items.length) {
    if (results.length > 0) await yieldWriteLock();
    await writeInGroup(db, () => {
      const until = performance.now() + BATCH_MS;
      do results.push(writeOne(items[results.length] as Item));
      while (results.length < items.length && performance.now() < until);
    });
  }
  return results;
}
