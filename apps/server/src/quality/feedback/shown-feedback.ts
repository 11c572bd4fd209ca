import {
  type Annotation,
  annotations,
  contests,
  type Db,
  goldAnswers,
  golds,
  is,
  type Member,
  overrules,
} from "@stepmark/db";
import { and, eq, inArray, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";
import { countedHiddenGold } from "../pausing/gold-test.ts";
import { currentExam } from "../screening/exams.ts";

/** The answers whose gold this person may see: practice, released misses, and a finished exam if the admin allows it. */
function shownAnswers(db: Db, project: Project, member: Member): SQL | undefined {
  const exam = project.settings["screening.showAnswers"] ? currentExam(db, member) : undefined;
  const misses = and(countedHiddenGold, eq(goldAnswers.released, true), eq(goldAnswers.agreed, false));
  const finishedExam = exam?.finishedAt
    ? and(eq(goldAnswers.examId, exam.id), ne(golds.state, "retired"))
    : undefined;
  // A practice question that has been moved to another use is secret again.
  const practice = and(is(goldAnswers.use, "practice"), is(golds.use, "practice"));
  return and(
    eq(goldAnswers.projectId, project.id),
    eq(goldAnswers.userId, member.userId),
    or(practice, misses, finishedExam),
  );
}

/** A majority's verdict waits this long, so that the last to label can still correct a slip without having been told it. */
const MAJORITY_DELAY_MS = 3_600_000;

const overruledByReviewer = sql<number>`exists (select 1 from solutions s join annotations r on r.solution_id = s.id and r.round = s.round
  where s.id = overrules.solution_id and r.kind = 'review' and r.first_error is not null)`;

/** The overruled verdicts that their annotators are told of. From then on they cannot be corrected. */
function shownOverrules(where: SQL | undefined): SQL | undefined {
  const madeAt = sql`(select created_at from annotations own where own.id = overrules.annotation_id)`;
  return and(where, or(overruledByReviewer, sql`${madeAt} < ${Date.now() - MAJORITY_DELAY_MS}`));
}

/** Once someone has been told a verdict, a correction would only copy it. */
export function isVerdictShown(db: Db, { id, verdictShownAt }: Annotation): boolean {
  const overruled = db
    .select()
    .from(overrules)
    .where(shownOverrules(eq(overrules.annotationId, id)));
  return verdictShownAt !== null || overruled.get() !== undefined;
}

/**
 * A condition on `annotations`: it is on this person's Feedback page. What they have contested stays there whatever
 * comes of it, except for an exam's question, which may be asked again.
 */
export function inFeedback(db: Db, project: Project, member: Member): SQL {
  const { projectId, userId } = member;
  const answers = db
    .select({ id: goldAnswers.annotationId })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .where(shownAnswers(db, project, member));
  const overruled = db
    .select({ id: overrules.annotationId })
    .from(overrules)
    .where(shownOverrules(and(eq(overrules.projectId, projectId), eq(overrules.userId, userId))));
  const contested = db
    .select({ id: contests.annotationId })
    .from(contests)
    .innerJoin(annotations, eq(annotations.id, contests.annotationId))
    .where(
      and(
        eq(contests.userId, userId),
        sql`+${annotations.projectId} = ${projectId}`,
        ne(annotations.kind, "screening"),
      ),
    );
  return inArray(annotations.id, answers.unionAll(overruled).unionAll(contested));
}

/** For `annotations` joined to `contests`. A practice question was explained when it was answered. */
export const isNew = sql<number>`((${annotations.verdictShownAt} is null and ${annotations.kind} <> 'practice')
  or (${contests.answeredAt} is not null and ${contests.answerSeenAt} is null))`;

export function countFeedback(
  db: Db,
  project: Project,
  member: Member,
): { feedback: number; newFeedback: number } {
  const counts = db
    .select({ feedback: sql<number>`count(*)`, newFeedback: sql<number>`total(${isNew})` })
    .from(annotations)
    .leftJoin(contests, eq(contests.annotationId, annotations.id))
    .where(inFeedback(db, project, member))
    .get();
  return counts ?? { feedback: 0, newFeedback: 0 };
}

export function markShown(db: Db, ids: number[]): void {
  db.update(annotations)
    .set({ verdictShownAt: Date.now() })
    .where(and(inArray(annotations.id, ids), isNull(annotations.verdictShownAt)))
    .run();
  db.update(contests)
    .set({ answerSeenAt: Date.now() })
    .where(
      and(inArray(contests.annotationId, ids), isNotNull(contests.answeredAt), isNull(contests.answerSeenAt)),
    )
    .run();
}
