import {
  annotations,
  assignments,
  countRows,
  type Db,
  is,
  type Solution,
  solutions,
  visible,
} from "@stepmark/db";
import {
  decideSolution,
  type ExportErrorRate,
  estimateExportErrorRate,
  type SpotCheck,
  sameVerdict,
} from "@stepmark/quality";
import { and, eq, not, sql } from "drizzle-orm";
import { loadSolutionFacts } from "../../queue/solution-facts.ts";
import { hasVerdict, type LabelledAnnotation } from "../../store/annotations.ts";
import type { Project } from "../../store/projects.ts";
import { withStepsToRate } from "../../store/solution-kinds.ts";
import { neverChecked } from "./spot-checks.ts";

const finishedAt = sql<number>`coalesce(
  (select f.at from finishes f where f.solution_id = solutions.id),
  (select max(coalesce(i.created_at, a.created_at)) from annotations a left join imports i on i.id = a.import_id
    where a.solution_id = solutions.id and a.kind = 'work'),
  0)`;

const notHeldOut = sql`solutions.problem_id not in (select problem_id from held_out_problems)`;

/** Estimates how much of the training export is wrong. It reads every finished solution, so only jobs call it. */
export function measureExportErrorRate(db: Db, project: Project): ExportErrorRate {
  const checkable = and(eq(solutions.projectId, project.id), visible(solutions), withStepsToRate);
  const inProject = and(checkable, notHeldOut);
  const drawn = db
    .select({ solution: solutions, id: annotations.id, drawnAt: assignments.claimedAt, finishedAt })
    .from(annotations)
    .innerJoin(assignments, eq(assignments.id, annotations.assignmentId))
    .innerJoin(solutions, eq(solutions.id, annotations.solutionId))
    .where(
      and(
        eq(annotations.projectId, project.id),
        is(annotations.kind, "spot-check"),
        eq(annotations.round, solutions.round),
        inProject,
      ),
    )
    .all();
  const checks = new Map<number, SpotCheck>();
  for (const { solution, id, ...times } of drawn) {
    // A check says nothing of a verdict that was reached after it was drawn.
    const outcome = times.finishedAt <= times.drawnAt && outcomeOf(db, project, solution, id);
    if (outcome) checks.set(solution.id, { ...times, ...outcome });
  }
  const exported = db
    .select({ id: solutions.id, finishedAt })
    .from(solutions)
    .where(and(inProject, is(solutions.state, "done")))
    .values();
  const unchecked = exported.filter(([id]) => !checks.has(id)).map(([, at]) => at);
  const estimate = estimateExportErrorRate({
    checks: [...checks.values()],
    unchecked,
    checked: exported.length - unchecked.length,
  });
  // Spot checks fall on held-out problems too, where they say nothing of the export.
  const heldOut = countRows(
    db,
    solutions,
    and(checkable, is(solutions.state, "done"), not(notHeldOut), neverChecked),
  );
  const moreChecks = estimate.moreChecks.map(({ width, checks }) => ({
    width,
    checks: Math.ceil((checks * (unchecked.length + heldOut)) / unchecked.length),
  }));
  return { ...estimate, moreChecks };
}

/** What one spot check, and any review after it, say of the verdict as it was without them. Null if nothing. */
function outcomeOf(
  db: Db,
  project: Project,
  solution: Solution,
  checkId: number,
): Pick<SpotCheck, "verdict" | "differed"> | null {
  const facts = loadSolutionFacts(db, project, solution);
  const check = facts.annotations.find(({ id }) => id === checkId);
  const reviews = facts.annotations.filter(({ kind }) => kind === "review");
  const later = reviews.findLast(({ id }) => id > checkId);
  if (!check || check.labels.finishReason === "give_up") return null;
  if (!later && solution.state !== "done" && solution.state !== "review") return null;

  const review = reviews.filter(hasVerdict).findLast(({ id }) => id < checkId) ?? null;
  const { consensus } = decideSolution({ ...facts, placement: "pool", review });
  if (!consensus || consensus.labeler === check.labeler) return null;
  // A report of a bad problem, or a withdrawal, has no verdict, and differs from any.
  const differs = (other: LabelledAnnotation): boolean =>
    !hasVerdict(other) || !sameVerdict(project.protocol, other, consensus);
  const differed = differs(check);
  if (later) return { differed, verdict: differs(later) ? "wrong" : "right" };
  return { differed, verdict: differed ? "undecided" : "right" };
}
