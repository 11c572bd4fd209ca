import { setTimeout as sleep } from "node:timers/promises";
import { closeDatabase, type Db, openDatabase } from "@stepmark/db";
import { needsIndexing } from "../../apps/server/src/solutions/search/fill-search-index.ts";

const BEING_FILLED = "select exists (select 1 from jobs where kind = 'indexing' and state = 'running')";

async function until(data: string, holds: (db: Db) => boolean): Promise<void> {
  const db = openDatabase(data);
  while (!holds(db)) await sleep(100);
  closeDatabase(db);
}

function isBeingFilled(db: Db): boolean {
  return db.$client.prepare(BEING_FILLED).pluck().get() === 1;
}

/** Waits for a running server to begin on the search index, which it does by itself after an import. */
export function indexingBegun(data: string): Promise<void> {
  return until(data, isBeingFilled);
}

/** Waits until a running server has nothing more to index. */
export function indexed(data: string): Promise<void> {
  return until(data, (db) => !needsIndexing(db) && !isBeingFilled(db));
}
