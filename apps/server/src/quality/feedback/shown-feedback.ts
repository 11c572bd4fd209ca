import { annotations, countRows, type Db, goldAnswers, golds, type Member, overrules } from "@stepmark/db";
import { and, count, eq, inArray, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";
import { countedHiddenGold } from "../pausing/gold-test.ts";
import { currentExam } from "../screening/exams.ts";

/** The answers whose gold this person may see: released misses, and a finished exam if the admin allows it. */
export function shownAnswers(db: Db, project: Project, member: Member): SQL | undefined {
  const exam = project.settings["screening.showAnswers"] ? currentExam(db, member) : undefined;
  const misses = and(countedHiddenGold, eq(goldAnswers.released, true), eq(goldAnswers.agreed, false));
  const finishedExam = exam?.finishedAt
    ? and(eq(goldAnswers.examId, exam.id), ne(golds.state, "retired"))
    : undefined;
  return and(
    eq(goldAnswers.projectId, project.id),
    eq(goldAnswers.userId, member.userId),
    or(misses, finishedExam),
  );
}

/** A majority's verdict waits this long, so that the last to label can still correct a slip without having been told it. */
const MAJORITY_DELAY_MS = 3_600_000;

export const overruledByReviewer = sql<number>`exists (select 1 from solutions s join annotations r on r.solution_id = s.id and r.round = s.round
  where s.id = overrules.solution_id and r.kind = 'review' and r.first_error is not null)`;

/** The overruled verdicts that their annotators are told of. From then on they cannot be corrected. */
function shownOverrules(where: SQL | undefined): SQL | undefined {
  const madeAt = sql`(select created_at from annotations own where own.id = overrules.annotation_id)`;
  return and(where, or(overruledByReviewer, sql`${madeAt} < ${Date.now() - MAJORITY_DELAY_MS}`));
}

export function ownOverrules({ projectId, userId }: Member): SQL | undefined {
  return shownOverrules(and(eq(overrules.projectId, projectId), eq(overrules.userId, userId)));
}

export function isShownOverruled(db: Db, annotationId: number): boolean {
  return (
    db
      .select()
      .from(overrules)
      .where(shownOverrules(eq(overrules.annotationId, annotationId)))
      .get() !== undefined
  );
}

export function countFeedback(db: Db, project: Project, member: Member): number {
  const answers = db
    .select({ n: count() })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .where(shownAnswers(db, project, member))
    .get();
  return (answers?.n ?? 0) + countRows(db, overrules, ownOverrules(member));
}

/** Once someone has seen a verdict, a correction would only copy it. */
export function markShown(db: Db, ids: number[]): void {
  db.update(annotations)
    .set({ verdictShownAt: Date.now() })
    .where(and(inArray(annotations.id, ids), isNull(annotations.verdictShownAt)))
    .run();
}
