import { type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";

/** Leaves out the rows of an import that is still writing, has died or is being undone. */
export function visible(table: { importId: SQLiteColumn }): SQL {
  return sql`coalesce(${table.importId}, 0) not in (select id from imports where hidden = 1)`;
}
