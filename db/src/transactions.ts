import { closeDatabase, type Db, openDatabase } from "./open.ts";
import { prepared } from "./prepared.ts";

const transactionOf = prepared((db) => db.$client.transaction((work: () => unknown) => work()));

/** Runs `work` in an immediate transaction, or as part of the one that is open. It must not await. */
export function write<T>(db: Db, work: () => T): T {
  return db.$client.inTransaction ? work() : (transactionOf(db).immediate(work) as T);
}

/** Runs `work` and rolls back all that it wrote: an exact preview of an action. */
export function dryRun<T>(db: Db, work: () => T): T {
  db.$client.exec("begin immediate");
  try {
    return work();
  } finally {
    if (db.$client.inTransaction) db.$client.exec("rollback");
  }
}

/** Gives `read` a connection of its own that sees the data as of one moment, however long it takes. */
export async function withSnapshot<T>(db: Db, read: (snapshot: Db) => T | Promise<T>): Promise<T> {
  const snapshot = openDatabase(db.folder);
  try {
    snapshot.$client.exec("begin");
    return await read(snapshot);
  } finally {
    closeDatabase(snapshot);
  }
}
