import { type Db, reports } from "@stepmark/db";
import { and, desc, eq, like, ne } from "drizzle-orm";

const KEPT = 20;

/**
 * Each choice of options is a report of its own, with lists that grow with the project. This keeps the one just stored
 * and the newest others. One that is dropped is worked out again when it is next asked for.
 */
export function pruneReports(db: Db, projectId: number, stored: string): void {
  const ofProject = eq(reports.projectId, projectId);
  const withOptions = db
    .select({ name: reports.name })
    .from(reports)
    .where(and(ofProject, like(reports.name, "% {%"), ne(reports.name, stored)))
    .orderBy(desc(reports.computedAt))
    .all();
  for (const { name } of withOptions.slice(KEPT - 1)) {
    db.delete(reports)
      .where(and(ofProject, eq(reports.name, name)))
      .run();
  }
}
