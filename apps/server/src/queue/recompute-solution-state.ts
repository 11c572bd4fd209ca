import { buildsPaths } from "@stepmark/core";
import {
  comparisons,
  type Db,
  finishes,
  inserter,
  is,
  overrules,
  param,
  prepared,
  type Solution,
  solutions,
  updater,
  visible,
} from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";
import { emitStateChange } from "../store/events.ts";
import type { Project } from "../store/projects.ts";
import { queuedAsPathStart } from "../store/solution-kinds.ts";
import { type DerivedState, deriveSolutionState } from "./derive-solution-state.ts";
import { nextPosition, PARTITION } from "./partitions.ts";
import { type AnnotatedFacts, loadSolutionFacts } from "./solution-facts.ts";

const saveState = updater(solutions, [
  "state",
  "firstError",
  "disagreed",
  "reviewReason",
  "queuePartition",
  "position",
]);

const queuedPathStarts = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(
        eq(solutions.problemId, param("id")),
        queuedAsPathStart,
        is(solutions.placement, "queue"),
        visible(solutions),
      ),
    )
    .prepare(),
);

const noteFinish = prepared((db) =>
  db
    .insert(finishes)
    .values({ solutionId: param("id"), at: param("at") })
    .onConflictDoUpdate({ target: finishes.solutionId, set: { at: sql`excluded.at` } })
    .prepare(),
);

const clearComparisons = prepared((db) =>
  db
    .delete(comparisons)
    .where(eq(comparisons.solutionId, param("id")))
    .prepare(),
);

const insertComparison = inserter(comparisons);

const clearOverrules = prepared((db) =>
  db
    .delete(overrules)
    .where(eq(overrules.solutionId, param("id")))
    .prepare(),
);

const insertOverrule = inserter(overrules);

/**
 * Derives a solution's state afresh and stores it. Call it after any change to its annotations, leases or placement.
 * `reopened` moves it to the end of the queue, so that people who have passed it are offered it again.
 */
export function recomputeSolutionState(
  db: Db,
  project: Project,
  solution: Solution,
  reopened = false,
): DerivedState {
  const { id } = solution;
  const facts = loadSolutionFacts(db, project, solution);
  const derived = deriveSolutionState(solution, facts);
  const queuePartition = derived.open ? partitionFor(solution, facts) : null;
  const keepsPosition = queuePartition === solution.queuePartition && !reopened;
  saveState(db, id, {
    ...derived.columns,
    queuePartition,
    position:
      queuePartition === null ? null : keepsPosition ? solution.position : nextPosition(db, project.id),
  });
  emitStateChange(db, project.id, solution.state, derived.columns.state);
  if (facts.isPathStart) return derived;
  // One that comes back from the review of its spot check is still the solution that the check drew.
  const wasChecked =
    solution.state === "review" && facts.annotations.some(({ kind }) => kind === "spot-check");
  if (derived.columns.state === "done" && solution.state !== "done" && !wasChecked)
    noteFinish(db).run({ id, at: Date.now() });

  if (buildsPaths(project.protocol)) {
    for (const start of queuedPathStarts(db).all({ id: solution.problemId }))
      recomputeSolutionState(db, project, start);
  }
  clearComparisons(db).run({ id });
  for (const row of derived.comparisons) insertComparison(db, row);
  if (derived.overrules) {
    clearOverrules(db).run({ id });
    for (const row of derived.overrules) insertOverrule(db, row);
  }
  return derived;
}

function partitionFor(solution: Solution, { annotations, leases }: AnnotatedFacts): number {
  if (solution.placement === "pilot") return PARTITION.pilot;
  if (leases > 0 || annotations.some((each) => each.kind !== "model")) return PARTITION.started;
  if (solution.prioritised) return PARTITION.prioritised;
  return Math.max(solution.queuePartition ?? 0, PARTITION.queued);
}
