import { DAY_MS, type HistoryEntry, type LabellingInfo, rulesOf } from "@stepmark/core";
import { annotations, assignments, type Db, type Member, solutions, type User } from "@stepmark/db";
import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { countFeedback, isVerdictShown } from "../quality/feedback/shown-feedback.ts";
import { hasHiddenGold } from "../quality/gold/draw-gold.ts";
import { pilotProgress } from "../quality/gold/pilot.ts";
import { currentStatus } from "../quality/pausing/current-status.ts";
import { noticeFor } from "../quality/pausing/explain-status.ts";
import { updateAcceptedPass } from "../quality/screening/accepted-passes.ts";
import { currentExam, scoreOf } from "../quality/screening/exams.ts";
import { countTasksDone, tasksLeft } from "../queue/task-limit.ts";
import { memberFor } from "../store/members.ts";
import type { Project } from "../store/projects.ts";
import { screeningIsOn } from "../store/screening-questions.ts";
import { queuedAsPathStart } from "../store/solution-kinds.ts";
import { problemExcerpt } from "../store/solutions.ts";
import { tallyRecentWork } from "./recent-work.ts";

/** What the labelling screen needs besides the tasks. `dayStart` is the person's last midnight. */
export function describeLabellingStatus(
  db: Db,
  project: Project,
  user: User,
  dayStart = Date.now() - (Date.now() % DAY_MS),
): LabellingInfo {
  updateAcceptedPass(db, project, user.id);
  const member = memberFor(db, project.id, user);
  const status = currentStatus(db, member, screeningIsOn(db, project.id));
  const exam = currentExam(db, member);
  const score = exam && scoreOf(db, exam);
  return {
    rules: rulesOf(project),
    pilot: pilotProgress(db, member),
    share: describeShare(db, project, member),
    hasModel: project.settings.model !== "",
    idleMinutes: project.settings.idleMinutes,
    leaseMinutes: project.settings.leaseMinutes,
    status,
    notice: noticeFor(member, status, score),
    // Until the end, the count of agreements would give each answer away.
    exam:
      exam && score && (score.result || status === "screening")
        ? { ...score, id: exam.id, agreed: score.result ? score.agreed : null }
        : null,
    ...tallyRecentWork(db, member, dayStart),
    guidelines: { version: project.guidelinesVersion, seen: member.guidelinesSeen },
    ...countFeedback(db, project, member),
  };
}

/** A count of real tasks alone would stand still after each hidden gold, and so give it away. */
function describeShare(db: Db, project: Project, { userId, role }: Member): LabellingInfo["share"] {
  const { maxTasksPerPerson, "gold.share": goldShare } = project.settings;
  if (maxTasksPerPerson === 0) return undefined;
  const gold = countTasksDone(db, project.id, userId, "gold");
  const done = gold + countTasksDone(db, project.id, userId, "work");
  if (tasksLeft(db, project, userId) === 0) return { done, of: done, exact: true };
  const getsGold = role === "annotator" && goldShare > 0 && hasHiddenGold(db, project.id);
  if (!getsGold && gold === 0) return { done, of: maxTasksPerPerson, exact: true };
  const expected = Math.round(maxTasksPerPerson / (1 - Math.min(goldShare, 0.9)));
  return { done, of: Math.max(done + 1, expected), exact: false };
}

export function listHistory(db: Db, project: Project, user: User): HistoryEntry[] {
  return db
    .select({
      annotation: annotations,
      id: assignments.publicId,
      stepCount: solutions.stepCount,
      isPath: sql<number>`${annotations.solutionId} <> ${assignments.solutionId} or ${queuedAsPathStart}`,
      problem: problemExcerpt(solutions.id),
    })
    .from(annotations)
    .innerJoin(assignments, eq(assignments.id, annotations.assignmentId))
    .innerJoin(solutions, eq(solutions.id, annotations.solutionId))
    .where(
      and(
        eq(annotations.userId, user.id),
        eq(annotations.projectId, project.id),
        inArray(annotations.kind, ["work", "gold", "spot-check"]),
      ),
    )
    .orderBy(desc(annotations.createdAt), desc(annotations.id))
    .limit(50)
    .all()
    .map(({ annotation, isPath, ...entry }) => ({
      ...entry,
      finishReason: annotation.finishReason,
      firstError: annotation.firstError,
      activeMs: annotation.activeMs ?? 0,
      revisions: annotation.revision,
      submittedAt: annotation.createdAt,
      correctable: !isPath && !isVerdictShown(db, annotation),
    }));
}
