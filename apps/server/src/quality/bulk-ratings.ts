import type { AnnotatorQuality } from "@stepmark/core";
import { annotations, type Db, revisions } from "@stepmark/db";
import { and, type SQL, sql } from "drizzle-orm";
import { newestRevision } from "../store/annotations.ts";

/** How many ratings of the chosen annotations were made in bulk, and of how many. Null where none was. */
export function countBulkRatings(db: Db, chosen: SQL | undefined): AnnotatorQuality["bulk"] {
  // Most people have none, which a search of the text shows without parsing it.
  const any = db
    .select({ id: annotations.id })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .where(and(chosen, sql`instr(${revisions.labels}, '"bulk":true')`))
    .limit(1)
    .get();
  if (!any) return null;
  const counts = db
    .select({
      inBulk: sql<number>`count(*) filter (where step.value ->> 'bulk')`,
      ratings: sql<number>`count(step.value ->> 'rating')`,
    })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .crossJoin(sql`json_each(${revisions.labels}, '$.steps') step`)
    .where(chosen)
    .get();
  return counts ? { ...counts, share: counts.inBulk / counts.ratings } : null;
}
