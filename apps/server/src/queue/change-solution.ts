import {
  assignments,
  type Db,
  is,
  param,
  prepared,
  problems,
  type Solution,
  type SolutionChange,
  solutionSteps,
  solutions,
  updater,
  visible,
} from "@stepmark/db";
import { and, eq, isNull } from "drizzle-orm";
import { storeGold } from "../store/golds.ts";
import { gradeSolution } from "../store/grade-answers.ts";
import type { Project } from "../store/projects.ts";
import { canBeQueued, hasStepsToRate } from "../store/solution-kinds.ts";
import { recomputeSolutionState } from "./recompute-solution-state.ts";
import { requestChanges } from "./request-changes.ts";

const saveDecisions = updater(solutions, [
  "placement",
  "round",
  "prioritised",
  "generation",
  "isCorrect",
  "ownSettings",
]);
const releaseAll = prepared((db) =>
  db
    .update(assignments)
    .set({ state: "released" })
    .where(
      and(
        eq(assignments.solutionId, param("id")),
        is(assignments.kind, "work"),
        is(assignments.state, "open"),
      ),
    )
    .prepare(),
);

/** Carries out a decision about one solution. Gold stays gold: it is changed on its own page, with a regrade. */
export function changeSolution(db: Db, project: Project, before: Solution, change: SolutionChange): void {
  const isGold = before.placement === "gold";
  const wanted = change.gold ? "gold" : (change.placement ?? before.placement);
  const nothingToRate =
    (wanted === "pilot" && !hasStepsToRate(before)) || (wanted === "queue" && !canBeQueued(project, before));
  const after: Solution = {
    ...before,
    placement: isGold || nothingToRate ? before.placement : wanted,
    round: before.round + (change.newRound && !isGold ? 1 : 0),
    prioritised: change.prioritised ?? before.prioritised,
    generation: change.generation ?? before.generation,
    ownSettings: before.ownSettings && withoutSettings(before.ownSettings, change.dropSettings),
    isCorrect: before.isCorrect ?? change.isCorrect ?? null,
  };
  if (change.steps)
    db.update(solutionSteps)
      .set({ steps: change.steps })
      .where(eq(solutionSteps.solutionId, before.id))
      .run();
  fillMissingProblemFields(db, before.problemId, change);
  if (change.expectedAnswer !== undefined) after.isCorrect = gradeSolution(db, after);
  if (change.regrade) after.isCorrect = gradeSolution(db, { ...after, isCorrect: null });
  if (Object.keys(change).length > 0) saveDecisions(db, before.id, after);
  if (change.gold) storeGold(db, project, before, change.gold);

  const moved = after.placement !== before.placement || after.round !== before.round;
  if (moved) releaseAll(db).run({ id: before.id });
  recomputeSolutionState(db, project, after, moved);
}

function withoutSettings(own: object, dropped: string[] = []): Solution["ownSettings"] {
  const kept = Object.entries(own).filter(([key]) => !dropped.includes(key));
  return kept.length > 0 ? Object.fromEntries(kept) : null;
}

/** For a decision that leaves the solution where it is, but ends the need for more annotations. */
export function releaseLeasesOn(db: Db, solutionId: number): void {
  releaseAll(db).run({ id: solutionId });
}

/** Gives a problem what it lacks. An expected answer has its solutions graded. */
export function fillMissingProblemFields(db: Db, id: number, change: SolutionChange): void {
  const fill = (gap: "expectedAnswer" | "referenceSolution", text: string): boolean =>
    db
      .update(problems)
      .set({ [gap]: text })
      .where(and(eq(problems.id, id), isNull(problems[gap])))
      .run().changes > 0;
  const { expectedAnswer, referenceSolution } = change;
  if (referenceSolution !== undefined) fill("referenceSolution", referenceSolution);
  if (expectedAnswer !== undefined && fill("expectedAnswer", expectedAnswer))
    requestGrades(db, id, expectedAnswer);
}

/** A problem may have thousands of solutions, so each is graded by a pending change that tells it the answer. */
export function requestGrades(db: Db, problemId: number, expectedAnswer: string): void {
  const ungraded = and(eq(solutions.problemId, problemId), isNull(solutions.isCorrect), visible(solutions));
  requestChanges(db, ungraded, { expectedAnswer });
}
