import type { Regrade, StatusChange } from "@stepmark/core";
import { type GoldEdit, plural } from "@stepmark/core";
import { type Db, type Gold, goldAnswers } from "@stepmark/db";
import { agreesWithGold, cusumLevel } from "@stepmark/quality";
import { eq } from "drizzle-orm";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { logChange } from "../../store/audit-log.ts";
import { findMember, listMembers, type NamedMember, updateMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { activeQuestions, screeningIsOn } from "../../store/screening-questions.ts";
import { currentStatus } from "../pausing/current-status.ts";
import { describeScore } from "../pausing/explain-status.ts";
import { rerunGoldTest, restartedGoldTest } from "../pausing/gold-test.ts";
import { liftPause, pauseOnGold } from "../pausing/pause.ts";
import { currentExam, replaceExam, scoreOf } from "../screening/exams.ts";
import { finishExamIfComplete } from "../screening/finish-exam.ts";

type Consent = Pick<GoldEdit, "enforce" | "keepHeld">;

/**
 * Runs `save`, which changes a gold, and regrades everyone. What is in a person's favour happens at once.
 * Pausing or failing someone happens only if the admin has set `enforce`.
 */
export function regradeAfter(
  db: Db,
  actor: string,
  project: Project,
  gold: Gold,
  consent: Consent,
  save: () => void,
): Regrade {
  const wasScreening = screeningIsOn(db, project.id);
  const hadQuestions = activeQuestions(db, project.id, "screening").length;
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
      regradeExam(db, actor, project, member, consent.enforce);
    const answered = answers.some(({ userId, use }) => userId === member.userId && use === "gold");
    const { pauses, releases } = answered ? regradeTest(db, actor, project, member, consent) : NO_EFFECT;
    const from = currentStatus(db, member, wasScreening);
    const now = currentStatus(
      db,
      findMember(db, project.id, member.userId) ?? member,
      screeningIsOn(db, project.id),
    );
    const to = pauses ? "paused" : fails && now !== "paused" ? "failed" : now;
    return from === to
      ? []
      : [
          {
            name: member.name,
            from,
            to,
            needsConsent: Boolean(pauses || fails),
            ...(releases > 0 && { releases }),
          },
        ];
  });
  const questions = activeQuestions(db, project.id, "screening").length;
  const needed = project.settings["screening.questions"];
  const tooFew = questions < Math.min(needed, hadQuestions) && screeningIsOn(db, project.id);
  return { regraded, changes, ...(tooFew && { shortfall: { questions, needed } }) };
}

/** Returns whether the change fails someone who had not failed. */
function regradeExam(
  db: Db,
  actor: string,
  project: Project,
  member: NamedMember,
  enforce: boolean,
): boolean {
  const exam = currentExam(db, member);
  const score = exam && scoreOf(db, exam);
  if (exam?.finishedAt === null && score?.result) {
    // The last question that they had left was retired. A right answer to it might have passed them.
    const fails = score.result === "failed" && member.screening !== "exempt";
    if (!fails || enforce) finishExamIfComplete(db, project, member);
    else {
      replaceExam(db, member);
      logChange(
        db,
        project.id,
        actor,
        "status",
        `Granted ${member.name} a new exam, since their last question was retired.`,
      );
    }
    return fails;
  }
  if (
    !score?.result ||
    member.screening === null ||
    member.passedIn !== null ||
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

const NO_EFFECT = { pauses: false, releases: 0 };

/** Says whether the person is now over the limit, and how much held work the end of their pause frees. */
function regradeTest(
  db: Db,
  actor: string,
  project: Project,
  member: NamedMember,
  { enforce, keepHeld }: Consent,
): typeof NO_EFFECT {
  const test = rerunGoldTest(db, project, member);
  if (member.pause?.cause === "gold" && !test.everOverLimit) {
    const held = liftPause(db, member, !keepHeld);
    const work =
      held === 0 ? "" : `, and ${keepHeld ? "kept" : "released"} ${plural(held, "held annotation")}`;
    logChange(db, project.id, actor, "status", `A regrade lifted the pause of ${member.name}${work}.`);
    return { pauses: false, releases: held };
  }
  const pauses = member.pausedAt === null && cusumLevel(test.score) === "over";
  if (pauses && enforce) pauseOnGold(db, actor, project, member);
  return { pauses, releases: 0 };
}
