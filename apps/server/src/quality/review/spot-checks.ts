import {
  type Claim,
  firstErrorOf,
  type Labels,
  proportion,
  type Random,
  type Statistic,
} from "@stepmark/core";
import { type Db, is, type Solution, solutions, spotChecks, type User, write } from "@stepmark/db";
import { sameVerdict } from "@stepmark/quality";
import { and, count, eq, type SQL, sql } from "drizzle-orm";
import { drawSolutions } from "../../queue/draw-solutions.ts";
import { lease, leasedAssignments, renewLeases } from "../../queue/leases.ts";
import { recomputeSolutionState } from "../../queue/recompute-solution-state.ts";
import { loadConsensus } from "../../queue/solution-facts.ts";
import { viewAssignment } from "../../store/assignments.ts";
import { memberFor } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { withStepsToRate } from "../../store/solution-kinds.ts";

/** Leases finished solutions, drawn uniformly, that the reviewer has had no part in and nobody has checked. */
export function claimSpotChecks(
  db: Db,
  project: Project,
  user: User,
  wanted: number,
  random: Random = Math.random,
): Claim {
  return write(db, () => {
    if (memberFor(db, project.id, user).pausedAt !== null) return { assignments: [], reason: "paused" };
    if (project.archivedAt !== null) return { assignments: [], reason: "done", archived: true };
    renewLeases(db, user.id);
    const given = leasedAssignments(db, project.id, user.id)
      .filter(({ kind }) => kind === "spot-check")
      .slice(0, wanted);
    const drawn = drawSolutions(db, project.id, isUncheckedAndNewTo(user), wanted - given.length, random);
    for (const solutionId of drawn)
      given.push(
        lease(db, { projectId: project.id, userId: user.id, solutionId, kind: "spot-check", round: 0 }),
      );
    return {
      assignments: given.map((each) => viewAssignment(db, each)),
      reason: given.length > 0 ? null : "done",
    };
  });
}

/** A condition on `solutions`: its current round has had no spot check. */
export const neverChecked = sql`not exists (select 1 from annotations a
  where a.solution_id = solutions.id and a.kind = 'spot-check' and a.round = solutions.round)`;

function isUncheckedAndNewTo(user: User): SQL | undefined {
  return and(
    is(solutions.state, "done"),
    withStepsToRate,
    neverChecked,
    sql`not exists (select 1 from annotations a where a.solution_id = solutions.id and a.labeler = ${user.labeler})`,
    sql`not exists (select 1 from assignments s where s.solution_id = solutions.id and s.state = 'open' and (s.kind = 'spot-check' or +s.user_id = ${user.id}))`,
  );
}

/** Scores a blind label, or its correction, against the verdict that stands. A difference sends the solution to review. */
export function recordSpotCheck(
  db: Db,
  project: Project,
  solution: Solution,
  { id: annotationId, labeler, labels }: { id: number; labeler: string; labels: Labels },
): void {
  const firstError = firstErrorOf(labels);
  const consensus = loadConsensus(db, project, solution);
  db.delete(spotChecks).where(eq(spotChecks.annotationId, annotationId)).run();
  // A reviewer who decided the case while holding its spot check would be checking their own verdict.
  if (firstError !== null && consensus && consensus.labeler !== labeler) {
    const agreed = sameVerdict(project.protocol, { labels, firstError }, consensus);
    db.insert(spotChecks).values({ annotationId, projectId: project.id, agreed }).run();
  }
  recomputeSolutionState(db, project, solution);
}

export function errorRate(db: Db, projectId: number): Statistic {
  const row = db
    .select({ n: count(), wrong: sql<number>`total(not ${spotChecks.agreed})` })
    .from(spotChecks)
    .where(eq(spotChecks.projectId, projectId))
    .get();
  return proportion(row?.wrong ?? 0, row?.n ?? 0, "No reviewer has spot-checked finished work yet.");
}
