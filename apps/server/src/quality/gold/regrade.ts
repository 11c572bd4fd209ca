import type { Regrade, StatusChange } from "@stepmark/core";
import { type Db, type Gold, goldAnswers } from "@stepmark/db";
import { agreesWithGold, cusumLevel } from "@stepmark/quality";
import { eq } from "drizzle-orm";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { logChange } from "../../store/audit-log.ts";
import { findMember, listMembers, type NamedMember, updateMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { screeningIsOn } from "../../store/screening-questions.ts";
import { currentStatus } from "../pausing/current-status.ts";
import { describeScore } from "../pausing/explain-status.ts";
import { rerunGoldTest, restartedGoldTest } from "../pausing/gold-test.ts";
import { liftPause, pauseOnGold } from "../pausing/pause.ts";
import { currentExam, scoreOf } from "../screening/exams.ts";
import { finishExamIfComplete } from "../screening/finish-exam.ts";

/**
 * Runs `save`, which changes a gold, and regrades everyone. What is in a person's favour happens at once.
 * Pausing or failing someone happens only if the admin has set `enforce`.
 */
export function regradeAfter(
  db: Db,
  actor: string,
  project: Project,
  gold: Gold,
  enforce: boolean,
  save: () => void,
): Regrade {
  const wasScreening = screeningIsOn(db, project.id);
  const members = listMembers(db, project.id);
  save();

  const answers = db.select().from(goldAnswers).where(eq(goldAnswers.solutionId, gold.solutionId)).all();
  let regraded = 0;
  for (const answer of answers) {
    const agreed = agreesWithGold(answer, gold.verdict);
    if (agreed === answer.agreed) continue;
    db.update(goldAnswers).set({ agreed }).where(eq(goldAnswers.annotationId, answer.annotationId)).run();
    regraded++;
  }

  const changes = members.flatMap((member): StatusChange[] => {
    const fails =
      currentExam(db, member)?.questions.includes(gold.solutionId) &&
      regradeExam(db, actor, project, member, enforce);
    const answered = answers.some(({ userId, use }) => userId === member.userId && use === "gold");
    const pauses = answered && regradeTest(db, actor, project, member, enforce);
    const from = currentStatus(db, member, wasScreening);
    const now = currentStatus(
      db,
      findMember(db, project.id, member.userId) ?? member,
      screeningIsOn(db, project.id),
    );
    const to = pauses ? "paused" : fails && now !== "paused" ? "failed" : now;
    return from === to ? [] : [{ name: member.name, from, to, needsConsent: Boolean(pauses || fails) }];
  });
  return { regraded, changes };
}

/** Returns whether a pass has become a fail. */
function regradeExam(
  db: Db,
  actor: string,
  project: Project,
  member: NamedMember,
  enforce: boolean,
): boolean {
  // Retiring the last question that someone had left ends their exam.
  finishExamIfComplete(db, project, member);
  const exam = currentExam(db, member);
  const score = exam && scoreOf(db, exam);
  if (
    !score?.result ||
    member.screening === null ||
    member.screening === "exempt" ||
    member.screening === score.result
  )
    return false;
  if (score.result === "passed" || enforce) {
    updateMember(db, member, {
      screening: score.result,
      ...(score.result === "passed" && restartedGoldTest(db)),
    });
    if (score.result === "failed") withdrawFromQueue(db, project, member.userId);
    logChange(
      db,
      project.id,
      actor,
      "status",
      `After a regrade, ${member.name} has ${score.result} screening: ${describeScore(score)}.`,
    );
  }
  return score.result === "failed";
}

/** Returns whether the person is now over the limit. */
function regradeTest(
  db: Db,
  actor: string,
  project: Project,
  member: NamedMember,
  enforce: boolean,
): boolean {
  const test = rerunGoldTest(db, project, member);
  if (member.pause?.cause === "gold" && !test.everOverLimit) {
    liftPause(db, member);
    logChange(
      db,
      project.id,
      actor,
      "status",
      `A regrade lifted the pause of ${member.name}, and released their work.`,
    );
  }
  const over = member.pausedAt === null && cusumLevel(test.score) === "over";
  if (over && enforce) pauseOnGold(db, actor, project, member);
  return over;
}
