import { type Alert, formatCoefficient, formatNumber, judgeAgreement, plural } from "@stepmark/core";
import { countRows, type Db, golds, solutions, visible } from "@stepmark/db";
import { and, eq, isNotNull, type SQL } from "drizzle-orm";
import { availableAnnotators } from "../queue/available-annotators.ts";
import { isPresent, listMembers, type NamedMember } from "../store/members.ts";
import type { Project } from "../store/projects.ts";
import { activeQuestions, screeningIsOn } from "../store/screening-questions.ts";
import { countHeldWork } from "./annotator-quality.ts";
import { blockedWork } from "./blocked-work.ts";
import { hasHiddenGold } from "./gold/draw-gold.ts";
import { goldFilter, openGoldContests } from "./gold/list-gold.ts";
import { currentStatus } from "./pausing/current-status.ts";
import { describePause, describeWarning } from "./pausing/explain-status.ts";
import { countWorkThatCounts } from "./pausing/pause.ts";
import type { QualityStatistics } from "./quality-statistics.ts";
import { countUnreviewable } from "./review/review-queue.ts";

/** What needs an admin's decision, most pressing first. */
export function listAlerts(db: Db, project: Project, statistics: QualityStatistics | null): Alert[] {
  const order = ["bad", "warn", "info"];
  return [
    ...aboutPeople(db, project, statistics),
    ...aboutGold(db, project),
    ...blockedWork(db, project, statistics?.exhausted ?? 0),
    ...aboutWork(db, project, statistics),
  ].sort((a, b) => order.indexOf(a.tone) - order.indexOf(b.tone));
}

function stillCounting(db: Db, member: NamedMember): string {
  const counted = countWorkThatCounts(db, member);
  return counted === 0
    ? "Nothing of theirs counts."
    : `${plural(counted, "annotation of theirs still counts", "annotations of theirs still count")}.`;
}

function* aboutPeople(db: Db, project: Project, statistics: QualityStatistics | null): Generator<Alert> {
  const screening = screeningIsOn(db, project.id);
  for (const member of listMembers(db, project.id)) {
    const about = { page: "quality", person: member.name } as const;
    const held = countHeldWork(db, member);
    const status = currentStatus(db, member, screening);
    if (held > 0) {
      const title = member.pause
        ? `${member.name} was paused ${describePause(member.pause)}.`
        : `Some of the work of ${member.name} is held.`;
      yield {
        ...about,
        tone: "bad",
        title,
        detail: `${plural(held, "annotation counts", "annotations count")} for nothing until released or relabelled. ${stillCounting(db, member)}`,
      };
    }
    if (!isPresent(member)) continue;
    if (member.pause && held === 0) {
      yield {
        ...about,
        tone: "warn",
        title: `${member.name} was paused ${describePause(member.pause)}.`,
        detail: `They get no work until you reinstate them. ${stillCounting(db, member)}`,
      };
    }
    if (status === "warned") {
      const { cause, next } = describeWarning(member);
      yield { ...about, tone: "warn", title: `${member.name} has been warned for ${cause}.`, detail: next };
    }
    if (status === "failed")
      yield {
        ...about,
        tone: "info",
        title: `${member.name} failed screening.`,
        detail: "Grant a retake or an exemption, or take them off the project.",
      };
    const flags = status === "paused" ? [] : (statistics?.conduct[member.userId]?.flags ?? []);
    const detail = "This says nothing of their accuracy, and pauses nobody.";
    if (flags.includes("fast"))
      yield {
        ...about,
        tone: "warn",
        title: `${member.name} often submits faster than anyone could read.`,
        detail,
      };
    if (flags.includes("gives-up"))
      yield { ...about, tone: "warn", title: `${member.name} gives up on many solutions.`, detail };
  }
}

function* aboutGold(db: Db, project: Project): Generator<Alert> {
  const page = "gold";
  const counted = (where: SQL | undefined): number => countRows(db, golds, where);
  const needed = project.settings["screening.questions"];
  const bank = activeQuestions(db, project.id, "screening").length;
  if (screeningIsOn(db, project.id) && bank < needed) {
    const title = `Screening needs ${plural(needed, "question")} and has ${formatNumber(bank)}.`;
    yield {
      page,
      tone: "bad",
      title,
      detail:
        "Annotators who have not begun it are waiting. Add screening questions, or shorten the exam in Settings.",
    };
  }
  const suspended = counted(goldFilter(project, "suspended"));
  if (suspended > 0) {
    yield {
      page,
      tone: "warn",
      title: `${plural(suspended, "gold question is", "gold questions are")} suspended.`,
      detail: "Most qualified annotators missed them, so the gold may be what is wrong.",
    };
  }
  const contested = new Set(openGoldContests(db, project.id).map((each) => each.solutionId)).size;
  if (contested > 0)
    yield {
      page,
      tone: "warn",
      title: `${plural(contested, "gold question is", "gold questions are")} contested.`,
      detail: "An annotator thinks that the verdict is wrong.",
    };
  const unconfirmed = counted(goldFilter(project, "unconfirmed"));
  if (unconfirmed > 0) {
    yield {
      page,
      tone: "warn",
      title: `The guidelines have changed since ${plural(unconfirmed, "gold question was", "gold questions were")} written.`,
      detail: "Confirm that their verdicts still hold.",
    };
  }
}

function* aboutWork(db: Db, project: Project, statistics: QualityStatistics | null): Generator<Alert> {
  const { "agreement.project": threshold, "gold.share": goldShare } = project.settings;
  const alpha = statistics?.agreement.alphaNegative.value ?? null;
  if (statistics && alpha !== null && judgeAgreement(statistics.agreement, threshold) === "low") {
    const title = `Agreement on wrong steps is ${formatCoefficient(alpha)}, under the ${threshold} that a training export needs.`;
    yield {
      page: "quality",
      tone: "bad",
      title,
      detail: "Look for an annotator who differs from the rest, or for a gap in the guidelines.",
    };
  }
  const annotators = availableAnnotators(db, project.id);
  const exhausted = annotators.filter((member) => member.hasGoldLeft === false);
  if (hasHiddenGold(db, project.id) && goldShare > 0 && exhausted.length > 0) {
    const who = exhausted.length === 1 ? `${exhausted[0]?.name} has` : `${exhausted.length} annotators have`;
    yield {
      page: "gold",
      tone: "warn",
      title: `${who} seen all the hidden gold.`,
      detail: "Their work is marked unchecked until you add more.",
    };
  }
  const waiting =
    countRows(
      db,
      solutions,
      and(eq(solutions.projectId, project.id), isNotNull(solutions.reviewReason), visible(solutions)),
    ) - countUnreviewable(db, project.id);
  if (waiting > 0)
    yield {
      page: "review",
      tone: "info",
      title: `${plural(waiting, "solution is", "solutions are")} waiting for review.`,
      detail: "They stay out of training exports until someone decides.",
    };
}
