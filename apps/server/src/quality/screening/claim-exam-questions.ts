import type { Random } from "@stepmark/core";
import {
  type Assignment,
  assignments,
  type Db,
  type Exam,
  exams,
  golds,
  is,
  type Member,
} from "@stepmark/db";
import { drawExam } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import { lease } from "../../queue/leases.ts";
import type { Project } from "../../store/projects.ts";
import { currentExam, questionsFor, questionsOf, replaceExam } from "./exams.ts";

/** A candidate's next questions: any practice first, then the exam. None while the bank is too small. */
export function claimExamQuestions(
  db: Db,
  project: Project,
  member: Member,
  count: number,
  random: Random,
): Assignment[] {
  const { projectId, userId } = member;
  const begun = currentExam(db, member);
  const exam =
    begun && questionsOf(db, begun).some(({ agreed }) => agreed === null)
      ? begun
      : startExam(db, project, member, random);
  if (!exam) return [];

  const questions = questionsOf(db, exam);

  const underWay = questions.some(({ agreed }) => agreed !== null);
  // Practice shows its answer, so nothing on this exam may be practised.
  const practice = questionsFor(db, member, "practice").filter(
    (id) => !underWay && !exam.questions.includes(id),
  );
  return [
    ...practice.map((solutionId) => ({ solutionId, kind: "practice" as const, round: 0 })),
    ...questions
      .filter(({ agreed }) => agreed === null)
      .map(({ id }) => ({ solutionId: id, kind: "screening" as const, round: exam.id })),
  ]
    .slice(0, count)
    .map((question) => lease(db, { projectId, userId, ...question }));
}

function startExam(db: Db, { settings }: Project, member: Member, random: Random): Exam | null {
  const { projectId, userId } = member;
  const seen = db
    .select({ id: golds.solutionId })
    .from(golds)
    .innerJoin(assignments, and(eq(assignments.solutionId, golds.solutionId), eq(assignments.userId, userId)))
    .where(and(eq(golds.projectId, projectId), is(golds.use, "screening")))
    .all();
  const seenIds = new Set(seen.map(({ id }) => id));
  const bank = questionsFor(db, member, "screening").map((id) => ({ id, seen: seenIds.has(id) }));
  const questions = drawExam(bank, settings["screening.questions"], random);
  if (!questions) return null;
  replaceExam(db, member);
  return db
    .insert(exams)
    .values({ projectId, userId, questions, passMark: settings["screening.passMark"], startedAt: Date.now() })
    .returning()
    .get();
}
