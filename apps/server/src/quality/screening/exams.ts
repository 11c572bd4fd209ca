import { annotations, type Db, type Exam, exams, goldAnswers, golds, type Member } from "@stepmark/db";
import { type ExamScore, scoreExam } from "@stepmark/quality";
import { and, eq, inArray, isNull, ne, sql } from "drizzle-orm";
import { activeQuestions } from "../../store/screening-questions.ts";

/** The exam that a person is taking or last took, unless a retake has been granted since. */
export function currentExam(
  db: Db,
  { projectId, userId }: Pick<Member, "projectId" | "userId">,
): Exam | undefined {
  return db
    .select()
    .from(exams)
    .where(and(eq(exams.projectId, projectId), eq(exams.userId, userId), isNull(exams.replacedAt)))
    .get();
}

/** The exam's questions in order, each with its grade so far. A retired question is dropped. */
export function questionsOf(db: Db, exam: Exam): { id: number; agreed: boolean | null }[] {
  const rows = db
    .select({ id: golds.solutionId, agreed: goldAnswers.agreed })
    .from(golds)
    .leftJoin(goldAnswers, and(eq(goldAnswers.solutionId, golds.solutionId), eq(goldAnswers.examId, exam.id)))
    .where(and(inArray(golds.solutionId, exam.questions), ne(golds.state, "retired")))
    .all();
  // One that is restored after the exam has ended was never asked.
  const asked = rows.filter(({ agreed }) => agreed !== null || exam.finishedAt === null);
  return asked.sort((a, b) => exam.questions.indexOf(a.id) - exam.questions.indexOf(b.id));
}

export function scoreOf(db: Db, exam: Exam): ExamScore {
  return scoreExam(
    questionsOf(db, exam).map(({ agreed }) => agreed),
    exam.passMark,
  );
}

/** Marks the current exam as replaced, so that a new one can start. */
export function replaceExam(db: Db, { projectId, userId }: Pick<Member, "projectId" | "userId">): void {
  db.update(exams)
    .set({ replacedAt: Date.now() })
    .where(and(eq(exams.projectId, projectId), eq(exams.userId, userId), isNull(exams.replacedAt)))
    .run();
}

/** The active questions that this person has not labelled. Only a question of an earlier exam may be asked again. */
export function questionsFor(db: Db, { projectId, userId }: Member, use: "screening" | "practice"): number[] {
  const labelled = db
    .select({ id: golds.solutionId })
    .from(golds)
    .crossJoin(annotations)
    .where(
      and(
        eq(golds.projectId, projectId),
        eq(golds.use, use),
        eq(annotations.solutionId, golds.solutionId),
        sql`+${annotations.userId} = ${userId}`,
        use === "screening" ? ne(annotations.kind, "screening") : undefined,
      ),
    )
    .all();
  const ids = new Set(labelled.map(({ id }) => id));
  return activeQuestions(db, projectId, use).filter((id) => !ids.has(id));
}
