import type { User } from "@stepmark/db";
import { type SQL, sql } from "drizzle-orm";

/** Whether the person has labelled the solution. Their own earlier decision does not count, and nor does a lease. */
export function isOwnWork({ labeler }: Pick<User, "labeler">): SQL {
  return sql`exists (select 1 from annotations a where a.solution_id = solutions.id and a.labeler = ${labeler} and a.kind <> 'review')`;
}
