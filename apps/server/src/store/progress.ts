import { FINISH_REASONS, isAtLeast, type Progress, SOLUTION_STATES, type StateCounts } from "@stepmark/core";
import { assignments, countRows, type Db, is, jobs, solutionCounts, visible, workCounts } from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";
import { isLiveLease } from "./live-leases.ts";
import { isPresent, listMembers } from "./members.ts";
import type { Project } from "./projects.ts";

function countsOf<Key extends string>(
  keys: readonly Key[],
  rows: { key: Key; n: number }[],
): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, rows.find((row) => row.key === key)?.n ?? 0])) as Record<
    Key,
    number
  >;
}

export function countStates(db: Db, projectId: number): StateCounts {
  const rows = db
    .select({ key: solutionCounts.state, n: sql<number>`sum(n)` })
    .from(solutionCounts)
    .where(and(eq(solutionCounts.projectId, projectId), visible(solutionCounts)))
    .groupBy(solutionCounts.state)
    .all();
  return countsOf(SOLUTION_STATES, rows);
}

export function reportProgress(db: Db, project: Project): Progress {
  const states = countStates(db, project.id);
  const work = db
    .select({
      key: workCounts.finishReason,
      n: sql<number>`sum(n)`,
      imported: sql<number>`sum(iif(import_id = 0, 0, n))`,
    })
    .from(workCounts)
    .where(and(eq(workCounts.projectId, project.id), visible(workCounts)))
    .groupBy(workCounts.finishReason)
    .all();
  const leases = and(eq(assignments.projectId, project.id), isLiveLease(project));
  const exports = and(eq(jobs.projectId, project.id), is(jobs.kind, "export"), is(jobs.state, "done"));
  return {
    solutions: Object.values(states).reduce((sum, n) => sum + n, 0),
    states,
    leased: countRows(db, assignments, leases),
    annotations: work.reduce((sum, row) => sum + row.n, 0),
    imported: work.reduce((sum, row) => sum + row.imported, 0),
    finishReasons: countsOf(FINISH_REASONS, work),
    members: listMembers(db, project.id).filter(
      (member) => isPresent(member) && !isAtLeast(member.role, "manager"),
    ).length,
    exports: countRows(db, jobs, exports),
  };
}
