import { type Db, reportParts } from "@stepmark/db";
import { and, between, eq, type SQL } from "drizzle-orm";

const PART = 500;

/** A stored report, by its project and its key. */
export interface ListOwner {
  projectId: number;
  report: string;
}

const partsOf = ({ projectId, report }: ListOwner): SQL | undefined =>
  and(eq(reportParts.projectId, projectId), eq(reportParts.report, report));

/** Replaces all of a report's lists. */
export function storeLists(db: Db, owner: ListOwner, lists: Record<string, unknown[]>): void {
  db.delete(reportParts).where(partsOf(owner)).run();
  for (const [list, all] of Object.entries(lists)) {
    for (let number = 0; number * PART < all.length; number++) {
      const items = all.slice(number * PART, (number + 1) * PART);
      db.insert(reportParts)
        .values({ ...owner, list, number, items })
        .run();
    }
  }
}

/** A list's items from an index on. One that was never stored is empty. */
export function readList<Item>(
  db: Db,
  owner: ListOwner,
  list: string,
  from = 0,
  count = Number.MAX_SAFE_INTEGER,
): Item[] {
  const [first, last] = [Math.floor(from / PART), Math.floor((from + count - 1) / PART)];
  return db
    .select({ items: reportParts.items })
    .from(reportParts)
    .where(and(partsOf(owner), eq(reportParts.list, list), between(reportParts.number, first, last)))
    .orderBy(reportParts.number)
    .all()
    .flatMap(({ items }) => items as Item[])
    .slice(from % PART, (from % PART) + count);
}
