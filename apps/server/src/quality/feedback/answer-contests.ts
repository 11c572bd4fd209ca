import { contests, type Db } from "@stepmark/db";
import { and, eq, isNull } from "drizzle-orm";

/** A reviewer's decision, or an admin's check of a gold, answers all who contested it. */
export function answerContests(db: Db, solutionId: number): void {
  db.update(contests)
    .set({ answeredAt: Date.now() })
    .where(and(eq(contests.solutionId, solutionId), isNull(contests.answeredAt)))
    .run();
}
