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
} from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";
import { storeGold } from "../gold/store-gold.ts";
import type { Project } from "../projects/find-project.ts";
import { settleSolution } from "./settle-solution.ts";

const saveDecisions = updater(solutions, ["placement", "round", "prioritised", "generation", "isCorrect"]);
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
    before.stepCount === 0 &&
    (wanted === "pilot" || (wanted === "queue" && project.protocol !== "branching"));
  const after: Solution = {
    ...before,
    placement: isGold || nothingToRate ? before.placement : wanted,
    round: before.round + (change.newRound && !isGold ? 1 : 0),
    prioritised: change.prioritised ?? before.prioritised,
    generation: change.generation ?? before.generation,
    isCorrect: before.isCorrect ?? change.isCorrect ?? null,
  };
  if (Object.keys(change).length > 0) saveDecisions(db, before.id, after);
  if (change.gold) storeGold(db, project, before, change.gold);
  fillGaps(db, before, change);

  const moved = after.placement !== before.placement || after.round !== before.round;
  if (moved) releaseAll(db).run({ id: before.id });
  settleSolution(db, project, after, moved);
}

/** For a decision that leaves the solution where it is, but ends the need for more annotations. */
export function releaseLeasesOn(db: Db, solutionId: number): void {
  releaseAll(db).run({ id: solutionId });
}

function fillGaps(
  db: Db,
  solution: Solution,
  { expectedAnswer, referenceSolution, steps }: SolutionChange,
): void {
  if (steps) db.update(solutionSteps).set({ steps }).where(eq(solutionSteps.solutionId, solution.id)).run();
  if (expectedAnswer === undefined && referenceSolution === undefined) return;
  db.update(problems)
    .set({
      expectedAnswer: sql`coalesce(${problems.expectedAnswer}, ${expectedAnswer ?? null})`,
      referenceSolution: sql`coalesce(${problems.referenceSolution}, ${referenceSolution ?? null})`,
    })
    .where(eq(problems.id, solution.problemId))
    .run();
}
