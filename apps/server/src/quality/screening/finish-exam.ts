import { type Db, exams } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { logChange, STEPMARK } from "../../store/audit-log.ts";
import { emitEvent } from "../../store/events.ts";
import { type NamedMember, updateMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { checkGoldHealth } from "../gold/check-gold-health.ts";
import { describeScore } from "../pausing/explain-status.ts";
import { restartedGoldTest } from "../pausing/gold-test.ts";
import { currentExam, scoreOf } from "./exams.ts";

/** Gives the result once every question of a person's exam is answered. */
export function finishExamIfComplete(db: Db, project: Project, member: NamedMember): void {
  const exam = currentExam(db, member);
  if (!exam || exam.finishedAt !== null) return;
  const score = scoreOf(db, exam);
  if (!score.result) return;
  db.update(exams).set({ finishedAt: Date.now() }).where(eq(exams.id, exam.id)).run();
  if (member.screening === "exempt") return;
  updateMember(db, member, { screening: score.result, passedIn: null, ...restartedGoldTest(db) });
  const { result, agreed, questions, needed } = score;
  emitEvent(db, project.id, "screening.finished", {
    annotator: member.name,
    result,
    agreed,
    questions,
    needed,
  });
  logChange(
    db,
    project.id,
    STEPMARK,
    "status",
    `${member.name} ${score.result} screening: ${describeScore(score)}.`,
  );
  // Their answers are now a qualified annotator's.
  if (score.result === "passed") for (const id of exam.questions) checkGoldHealth(db, project, id);
}
