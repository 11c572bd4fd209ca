import { type Completion, type CompletionCodes, completionWith } from "@stepmark/core";
import { type Db, joinLinks, participants, type User, write } from "@stepmark/db";
import { statusOf } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import { leasedAssignments } from "../../queue/leases.ts";
import { nextSolution } from "../../queue/next-solution.ts";
import { countTasksDone, tasksLeft } from "../../queue/task-limit.ts";
import { memberFor, type NamedMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { screeningIsOn } from "../../store/screening-questions.ts";

/** The code that a participant has earned, if any. */
export function earnedCompletion(db: Db, project: Project, user: User): Completion | null {
  const codes = db
    .select({ codes: joinLinks.completionCodes })
    .from(participants)
    .innerJoin(joinLinks, eq(joinLinks.id, participants.linkId))
    .where(and(eq(participants.userId, user.id), eq(participants.projectId, project.id)))
    .get()?.codes;
  if (!codes) return null;
  const ending = write(db, () => endingOf(db, project, memberFor(db, project.id, user)));
  return ending && completionWith(codes[ending]);
}

function endingOf(db: Db, project: Project, member: NamedMember): keyof CompletionCodes | null {
  const status = statusOf(member, screeningIsOn(db, project.id));
  if (status === "failed") return "screenedOut";
  if (tasksLeft(db, project, member.userId) === 0) return "finished";
  if (status === "paused") return "screenedOut";
  if (status === "screening") return null;
  // When the work runs out before their share does, they have still done all that was asked.
  const hasWorked =
    (member.screening === "passed" && member.passedIn === null) ||
    countTasksDone(db, project.id, member.userId, "work") > 0;
  const hasMore =
    project.archivedAt === null &&
    (leasedAssignments(db, project.id, member.userId).length > 0 || !!nextSolution(db, member));
  return hasWorked && !hasMore ? "finished" : null;
}
