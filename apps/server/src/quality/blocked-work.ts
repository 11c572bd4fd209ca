import { type Alert, plural } from "@stepmark/core";
import { countRows, type Db, is, members, solutions } from "@stepmark/db";
import { statusOf } from "@stepmark/quality";
import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import { availableAnnotators, availableReviewers } from "../queue/available-annotators.ts";
import { PARTITION } from "../queue/partitions.ts";
import { tasksLeft } from "../queue/task-limit.ts";
import { isPresent, listMembers } from "../store/members.ts";
import { countStates } from "../store/progress.ts";
import type { Project } from "../store/projects.ts";
import { activeQuestions } from "../store/screening-questions.ts";
import { tallyPilot } from "./gold/pilot.ts";
import { adviseOnUnreviewable, countUnreviewable } from "./review/review-queue.ts";
import { currentExam, questionsFor } from "./screening/exams.ts";

/** Why some of a project's work cannot finish as things stand, each with what would unblock it. */
export function* blockedWork(db: Db, project: Project, exhausted: number): Generator<Alert> {
  const pilot = tallyPilot(db, project.id);
  const reviewers = availableReviewers(db, project.id).length;
  yield* tooFewAnnotators(db, project, {
    queued: countStates(db, project.id).queued - pilot.waiting,
    reviewers,
    exhausted,
  });
  yield* tooFewQuestions(db, project);

  const unreviewable = countUnreviewable(db, project.id);
  if (unreviewable > 0) {
    yield {
      page: "people",
      tone: "warn",
      title: `Nobody can review ${plural(unreviewable, "solution")}.`,
      detail: adviseOnUnreviewable(db, project.id),
    };
  }
  if (pilot.waiting > 0 && reviewers < 2)
    yield {
      page: "people",
      tone: "warn",
      title: "The pilot needs two reviewers or admins, and has one.",
      detail: "Invite a reviewer, or end the pilot on the Gold page.",
    };
  if (pilot.waiting === 0 && pilot.agreed + pilot.decided > 0)
    yield {
      page: "gold",
      tone: "info",
      title: "The pilot is labelled.",
      detail: "Promote what was agreed to gold, and end the pilot.",
    };
}

function* tooFewAnnotators(
  db: Db,
  project: Project,
  { queued, reviewers, exhausted }: Record<"queued" | "reviewers" | "exhausted", number>,
): Generator<Alert> {
  const { overlap } = project.settings;
  const working = availableAnnotators(db, project.id).length;
  const invited = listMembers(db, project.id, is(members.role, "annotator"));
  const fit = invited.filter(
    (member) => isPresent(member) && !["paused", "failed"].includes(statusOf(member, true)),
  );
  // Those who have yet to sign in or to sit their exam need nothing from the admin.
  const expected = fit.some((member) => tasksLeft(db, project, member.userId) > 0);
  const warning = { page: "people", tone: "warn" } as const;
  if (working > 0 && working < overlap) {
    yield {
      ...warning,
      page: "quality",
      title: `The overlap is ${overlap}, but only ${plural(working, "annotator")} can work.`,
      detail:
        "No solution can be finished until more people label it. Invite annotators, or lower the overlap in Settings.",
    };
  } else if (working > 0 && exhausted > 0) {
    yield {
      ...warning,
      title: `No annotator is left to label ${plural(exhausted, "solution")}.`,
      detail:
        "Everyone who can work has labelled them once. Invite another annotator, or have a reviewer label them.",
    };
  } else if (!expected && queued > 0 && (invited.length > 0 || reviewers < overlap)) {
    yield {
      ...warning,
      title: `${plural(queued, "solution is", "solutions are")} queued, and no annotator can work.`,
      detail:
        fit.length > 0
          ? "Everyone who could has done their share. Bring in more people, or raise the limit on each person's tasks in Settings."
          : invited.length > 0
            ? "They are all paused, failed or gone. Invite others, or reinstate someone on the Quality page."
            : overlap > 1
              ? `Each needs ${overlap} people. Invite annotators, or lower the overlap in Settings.`
              : "Invite annotators.",
    };
  }
}

/** The bank may be large enough, and yet too small for someone who labelled its solutions before they were gold. */
function* tooFewQuestions(db: Db, project: Project): Generator<Alert> {
  const needed = project.settings["screening.questions"];
  if (activeQuestions(db, project.id, "screening").length < needed) return;
  for (const member of listMembers(db, project.id, isNull(members.screening))) {
    if (!isPresent(member) || statusOf(member, true) !== "screening" || currentExam(db, member)) continue;
    const usable = questionsFor(db, member, "screening").length;
    if (usable < needed)
      yield {
        page: "gold",
        tone: "warn",
        title: `${member.name} cannot begin the exam.`,
        detail: `It needs ${plural(needed, "question")}, and they have labelled all but ${usable}. Add screening questions, or exempt them on the Quality page.`,
      };
  }
}

/** Queued solutions that every annotator who can work has labelled. It reads all that are partly labelled, so a job calls it. */
export function countExhausted(db: Db, project: Project): number {
  const labelers = JSON.stringify(availableAnnotators(db, project.id).map(({ labeler }) => labeler));
  const byAll = sql`(select count(distinct a.labeler) from annotations a where a.solution_id = solutions.id and a.round = solutions.round
    and a.labeler in (select value from json_each(${labelers}))) = json_array_length(${labelers})`;
  return countRows(
    db,
    solutions,
    and(
      eq(solutions.projectId, project.id),
      isNotNull(solutions.queuePartition),
      eq(solutions.queuePartition, PARTITION.started),
      is(solutions.state, "queued"),
      byAll,
    ),
  );
}
