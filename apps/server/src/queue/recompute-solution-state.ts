import type { Consensus } from "@stepmark/core";
import {
  comparisons,
  type Db,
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
import { decideSolution, type SolutionDecision, sameVerdict } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import type { Project } from "../store/projects.ts";
import { LANE, nextPosition } from "./partitions.ts";
import { hasVerdict, loadSituation, type StoredSituation } from "./solution-facts.ts";

const saveState = updater(solutions, [
  "state",
  "firstError",
  "disagreed",
  "reviewReason",
  "lane",
  "position",
]);

const queuedProblem = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(
        eq(solutions.problemId, param("id")),
        eq(solutions.stepCount, 0),
        is(solutions.placement, "queue"),
        visible(solutions),
      ),
    )
    .prepare(),
);

/**
 * Works out a solution's state afresh and stores it. Whatever changes its annotations, leases or placement
 * ends here. `reopened` says that someone who has passed it in the queue may now be able to take it.
 */
export function settleSolution(
  db: Db,
  project: Project,
  solution: Solution,
  reopened = false,
): SolutionDecision {
  const situation = loadSituation(db, project, solution);
  const decision = decideSolution(situation);
  const lane = decision.open ? laneFor(solution, situation) : null;
  const staysPut = lane === solution.lane && !reopened;
  saveState(db, solution.id, {
    state: decision.state,
    firstError: decision.consensus?.firstError ?? null,
    disagreed: decision.disagreed,
    reviewReason: decision.reviewReason,
    lane,
    position: lane === null ? null : staysPut ? solution.position : nextPosition(db, project.id),
  });
  if (situation.isProblem) return decision;
  if (project.protocol === "branching") {
    for (const start of queuedProblem(db).all({ id: solution.problemId })) settleSolution(db, project, start);
  }
  if (situation.annotations.length > 1 || (reopened && solution.round > 1)) {
    saveComparisons(db, solution, situation);
    // Gold has no consensus, and keeps the overrules of the review that made it.
    if (solution.placement !== "gold") saveOverrules(db, solution, situation, decision.consensus);
  }
  return decision;
}

function laneFor(solution: Solution, { annotations, leases }: StoredSituation): number {
  if (solution.placement === "pilot") return LANE.pilot;
  if (leases > 0 || annotations.some((each) => each.kind !== "model")) return LANE.started;
  if (solution.prioritised) return LANE.prioritised;
  return Math.max(solution.lane ?? 0, LANE.queued);
}

const clearComparisons = prepared((db) =>
  db
    .delete(comparisons)
    .where(eq(comparisons.solutionId, param("id")))
    .prepare(),
);
const insertComparison = inserter(comparisons);

/** Tie-breaks fall on the hardest solutions, and would wrong those who take them. Held work judges nobody. */
function saveComparisons(db: Db, { id, projectId, placement }: Solution, { work }: StoredSituation): void {
  clearComparisons(db).run({ id });
  if (placement === "withdrawn") return;
  const votes = work.filter((each) => each.firstError !== null && !each.tieBreak);
  for (const own of votes) {
    for (const peer of votes) {
      if (own.userId === null || peer === own || peer.held) continue;
      const agreed = own.firstError === peer.firstError;
      insertComparison(db, {
        solutionId: id,
        projectId,
        userId: own.userId,
        annotationId: own.id,
        peer: peer.labeler,
        agreed,
      });
    }
  }
}

const clearOverrules = prepared((db) =>
  db
    .delete(overrules)
    .where(eq(overrules.solutionId, param("id")))
    .prepare(),
);
const insertOverrule = inserter(overrules);

function saveOverrules(
  db: Db,
  { id, projectId }: Solution,
  { work, protocol }: StoredSituation,
  consensus: Consensus | null,
): void {
  clearOverrules(db).run({ id });
  if (!consensus) return;
  for (const vote of work.filter(hasVerdict)) {
    if (vote.userId !== null && !sameVerdict(protocol, vote, consensus)) {
      insertOverrule(db, { annotationId: vote.id, solutionId: id, projectId, userId: vote.userId });
    }
  }
}
