import { type Db, golds, is, param, prepared } from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";

const anyQuestion = prepared((db) =>
  db
    .select({ id: golds.solutionId })
    .from(golds)
    .where(
      and(
        eq(golds.projectId, param("projectId")),
        is(golds.use, "screening"),
        sql`${golds.state} in ('active', 'suspended')`,
      ),
    )
    .limit(1)
    .prepare(),
);

/** Screening is on from the project's first screening question until the last is retired. */
export function screeningIsOn(db: Db, projectId: number): boolean {
  return anyQuestion(db).get({ projectId }) !== undefined;
}

/** The solution ids of the questions that may be served. */
export function activeQuestions(db: Db, projectId: number, use: "screening" | "practice"): number[] {
  return db
    .select({ id: golds.solutionId })
    .from(golds)
    .where(and(eq(golds.projectId, projectId), eq(golds.use, use), is(golds.state, "active")))
    .all()
    .map(({ id }) => id)
    .sort((a, b) => a - b);
}
