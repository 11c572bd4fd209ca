import { type Db, goldAnswers, members } from "@stepmark/db";
import { and, eq, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { screeningIsOn } from "../screening/screening-bank.ts";

export interface QualifiedAnswer {
  annotationId: number;
  solutionId: number;
  firstError: number | null;
  agreed: boolean;
}

/** Each qualified annotator's first answer to the gold that matches: they have passed, and are not paused. */
export function qualifiedAnswers(db: Db, projectId: number, where: SQL | undefined): QualifiedAnswer[] {
  const passed = screeningIsOn(db, projectId)
    ? or(eq(members.screening, "passed"), eq(members.screening, "exempt"))
    : undefined;
  return (
    db
      // With min(), SQLite takes the other columns from the row that holds the minimum.
      .select({
        annotationId: sql<number>`min(${goldAnswers.annotationId})`,
        solutionId: goldAnswers.solutionId,
        firstError: goldAnswers.firstError,
        agreed: goldAnswers.agreed,
      })
      .from(goldAnswers)
      .innerJoin(
        members,
        and(eq(members.projectId, goldAnswers.projectId), eq(members.userId, goldAnswers.userId)),
      )
      .where(and(where, ne(goldAnswers.use, "practice"), isNull(members.pausedAt), passed))
      .groupBy(goldAnswers.solutionId, goldAnswers.userId)
      .all()
  );
}
