import type { GoldUse, Labels, Receipt } from "@stepmark/core";
import { type Assignment, annotations, type Db, goldAnswers, inserter } from "@stepmark/db";
import { agreesWithGold, answerOf, cusumLevel, nextCusum } from "@stepmark/quality";
import { eq } from "drizzle-orm";
import { STEPMARK } from "../../store/audit-log.ts";
import { getGold } from "../../store/golds.ts";
import type { NamedMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { countsTowardsPausing, saveCusum } from "../pausing/gold-test.ts";
import { pauseOnGold } from "../pausing/pause.ts";
import { finishExamIfComplete } from "../screening/finish-exam.ts";
import { checkGoldHealth } from "./check-gold-health.ts";

const insertAnswer = inserter(goldAnswers);

/** Grades a first submission on gold, and takes the exam or the sequential test one step on. */
export function recordGoldAnswer(
  db: Db,
  project: Project,
  member: NamedMember,
  assignment: Assignment,
  annotationId: number,
  labels: Labels,
): void {
  const { projectId, userId, solutionId } = assignment;
  const use = assignment.kind as GoldUse;
  const gold = getGold(db, projectId, solutionId);
  const answer = answerOf(labels);
  const agreed = agreesWithGold(answer, gold.verdict);
  const examId = use === "screening" ? assignment.round : null;
  insertAnswer(db, {
    annotationId,
    projectId,
    userId,
    solutionId,
    use,
    examId,
    ...answer,
    agreed,
    released: use === "practice",
  });

  if (use === "screening") finishExamIfComplete(db, project, member);
  if (use !== "gold") return;
  // If this answer shows the gold itself to be suspect, it is not held against anyone.
  if (checkGoldHealth(db, project, solutionId) || !countsTowardsPausing(gold)) return;
  const cusum = nextCusum(member.cusum, agreed, project.settings["screening.passMark"]);
  if (!agreed && cusumLevel(cusum) === "over" && member.pausedAt === null)
    pauseOnGold(db, STEPMARK, project, member);
  else saveCusum(db, member, cusum);
}

export function practiceResult(db: Db, assignment: Assignment): Receipt["practice"] {
  const answer = db
    .select({ agreed: goldAnswers.agreed })
    .from(goldAnswers)
    .innerJoin(annotations, eq(annotations.id, goldAnswers.annotationId))
    .where(eq(annotations.assignmentId, assignment.id))
    .get();
  return answer && { ...getGold(db, assignment.projectId, assignment.solutionId).verdict, ...answer };
}
