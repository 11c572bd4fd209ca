import { type Db, pendingChanges, type SolutionChange, solutions } from "@stepmark/db";
import { type SQL, sql } from "drizzle-orm";

/**
 * Decides a change to all the solutions that match, however many, and returns their number. It is carried
 * out after the request or the command, in short batches. With no change, only their state is recomputed.
 */
export function requestChanges(db: Db, where: SQL | undefined, change: SolutionChange = {}): number {
  return db.run(sql`
    insert into ${pendingChanges} (solution_id, change)
    select ${solutions.id}, ${JSON.stringify(change)} from ${solutions} where ${where} order by ${solutions.id}
  `).changes;
}
