import { type Db, goldAnswers } from "@stepmark/db";
import { endsProbation, type GoldRecord, shouldSuspend } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import { logChange, STEPMARK } from "../../store/audit-log.ts";
import { getGold, updateGold } from "../../store/golds.ts";
import { findMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { rerunGoldTest } from "../pausing/gold-test.ts";
import { type QualifiedAnswer, qualifiedAnswersTo } from "./qualified-answers.ts";

function recordOf(answers: QualifiedAnswer[]): GoldRecord {
  return { answered: answers.length, missed: answers.filter(({ agreed }) => !agreed).length };
}

/**
 * Suspends a gold that most qualified annotators miss, or ends its probation. Either changes whether its
 * answers count, so everyone's test is run again, which pauses nobody. Returns whether that happened.
 */
export function checkGoldHealth(db: Db, project: Project, solutionId: number): boolean {
  const gold = getGold(db, project.id, solutionId);
  if (gold.state !== "active") return false;
  const answers = qualifiedAnswersTo(db, project.id, solutionId);
  const sinceCheck = recordOf(answers.filter(({ annotationId }) => annotationId > gold.checkedAfter));

  if (shouldSuspend(sinceCheck)) {
    updateGold(db, gold, { state: "suspended" });
    logChange(
      db,
      project.id,
      STEPMARK,
      "gold",
      `Suspended gold ${solutionId}: ${sinceCheck.missed} of ${sinceCheck.answered} qualified annotators missed it.`,
    );
  } else if (gold.onProbation && endsProbation(recordOf(answers))) {
    updateGold(db, gold, { onProbation: false });
    logChange(
      db,
      project.id,
      STEPMARK,
      "gold",
      `Gold ${solutionId} has been matched blind, and now counts towards pausing.`,
    );
  } else return false;

  const answerers = db
    .select({ userId: goldAnswers.userId })
    .from(goldAnswers)
    .where(and(eq(goldAnswers.solutionId, solutionId), eq(goldAnswers.use, "gold")))
    .all();
  for (const { userId } of answerers) {
    const member = findMember(db, project.id, userId);
    if (member) rerunGoldTest(db, project, member);
  }
  return true;
}
