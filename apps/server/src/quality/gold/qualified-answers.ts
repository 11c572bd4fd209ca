import { type Db, goldAnswers, members, param, prepared } from "@stepmark/db";
import { and, eq, isNull, ne, type SQL, sql } from "drizzle-orm";
import { screeningIsOn } from "../../store/screening-questions.ts";

export interface QualifiedAnswer {
  annotationId: number;
  solutionId: number;
  firstError: number | null;
  agreed: boolean;
}

/** Each qualified annotator's first answer: they are past any screening, and are not paused. */
function firstAnswers(where: SQL): (db: Db, projectId: number, id: number) => QualifiedAnswer[] {
  const { solutionId, firstError, agreed, userId } = goldAnswers;
  const passed = sql`(${param("unscreened")} or ${members.screening} in ('passed', 'exempt'))`;
  const statement = prepared((db) =>
    db
      // With min(), SQLite takes the other columns from the row that holds the minimum.
      .select({ annotationId: sql<number>`min(${goldAnswers.annotationId})`, solutionId, firstError, agreed })
      .from(goldAnswers)
      .innerJoin(members, and(eq(members.projectId, goldAnswers.projectId), eq(members.userId, userId)))
      .where(and(where, ne(goldAnswers.use, "practice"), isNull(members.pausedAt), passed))
      .groupBy(solutionId, userId)
      .prepare(),
  );
  return (db, projectId, id) => statement(db).all({ id, unscreened: Number(!screeningIsOn(db, projectId)) });
}

export const qualifiedAnswersTo = firstAnswers(eq(goldAnswers.solutionId, param("id")));

const inProject = firstAnswers(eq(goldAnswers.projectId, param("id")));

export function allQualifiedAnswers(db: Db, projectId: number): QualifiedAnswer[] {
  return inProject(db, projectId, projectId);
}
