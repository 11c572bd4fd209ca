import {
  assignments,
  type Db,
  golds,
  problems,
  samples,
  solutionSteps,
  solutions,
  writeInBatches,
} from "@stepmark/db";
import { and, eq, gt, gte, isNotNull, ne, notExists } from "drizzle-orm";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { changeSolution } from "../queue/change-solution.ts";
import { findGold, updateGold } from "../store/golds.ts";
import { gradeSolution } from "../store/grade-answers.ts";
import { getProjectById, type Project } from "../store/projects.ts";
import { correctAnswer, gradedByStepmark } from "./correct-answers.ts";
import type { Move } from "./find-moves.ts";
import { idsOf } from "./id-ranges.ts";
import type { LoggedImport } from "./import-log.ts";

/** Takes back what a hidden import did to rows that were stored before it. Running it twice does no harm. */
export async function restoreStored(db: Db, projectId: number, logged: LoggedImport): Promise<void> {
  const project = getProjectById(db, projectId);
  const forEach = <T>(items: Iterator<T>, restore: (item: T) => void): Promise<void> =>
    writeInBatches(db, () => {
      const { done, value } = items.next();
      if (!done) restore(value);
      return !done;
    });
  for (const move of logged.moves)
    await forEach(idsOf(move.solutions), (id) => restoreSolution(db, project, logged, move, id));

  const corrections = (logged.corrections ?? []).values();
  await forEach(corrections, ([problemId, from, to]) => correctAnswer(db, [problemId, to, from]));
  if (logged.corrections) await applyAllChanges(db);

  for (const [gap, ranges] of Object.entries(logged.filledProblems)) {
    await forEach(idsOf(ranges), (id) => {
      // A later file that gave the same answer stored no copy of it.
      const later = db
        .select({ id: samples.id })
        .from(samples)
        .where(and(eq(samples.problemId, id), gt(samples.importId, logged.id)));
      const { changes } = db
        .update(problems)
        .set({ [gap]: null })
        .where(and(eq(problems.id, id), eq(problems.projectId, projectId), notExists(later)))
        .run();
      if (changes > 0 && gap === "expectedAnswer") takeGradesBack(db, project, id);
    });
  }
}

/** For a problem that has lost its expected answer. A grade that a file gave stays. */
function takeGradesBack(db: Db, project: Project, problemId: number): void {
  const graded = and(gradedByStepmark(db, problemId), isNotNull(solutions.isCorrect));
  for (const solution of db.select().from(solutions).where(graded).all()) {
    const isCorrect = gradeSolution(db, { ...solution, isCorrect: null });
    changeSolution(db, project, { ...solution, isCorrect }, { placement: solution.placement });
  }
}

function restoreSolution(db: Db, project: Project, logged: LoggedImport, move: Move, id: number): void {
  const now = db.select().from(solutions).where(eq(solutions.id, id)).get();
  if (!now) return;
  const { from, to, use, filled } = move;
  const since = and(eq(assignments.solutionId, id), gte(assignments.claimedAt, logged.at));
  const wasMoved = from.placement !== to.placement || from.round !== to.round;
  // One that an admin has moved on since, or that was labelled while the undo ran, stays where it is.
  const goesBack =
    wasMoved &&
    now.placement === to.placement &&
    now.round === to.round &&
    !db
      .select()
      .from(assignments)
      .where(and(since, eq(assignments.state, "submitted")))
      .get();

  const gold = findGold(db, id);
  if (gold && use) updateGold(db, gold, { use });
  if (gold && goesBack) {
    updateGold(db, gold, { state: "retired" });
    db.delete(golds).where(eq(golds.solutionId, id)).run();
  }
  if (goesBack)
    db.delete(assignments)
      .where(and(since, ne(assignments.state, "submitted")))
      .run();

  const before = {
    ...now,
    ...(goesBack && from),
    ...(filled.includes("isCorrect") && { isCorrect: null }),
    ...(filled.includes("generation") && now.placement === to.placement && { generation: null }),
  };
  const steps = filled.includes("steps")
    ? db.select().from(solutionSteps).where(eq(solutionSteps.solutionId, id)).get()?.steps
    : undefined;
  // A `SolutionChange` cannot lower a round or end gold, so the earlier row itself is passed in to be saved.
  changeSolution(db, project, before, {
    placement: before.placement,
    steps: steps?.map(({ alternatives: _, ...step }) => step),
  });
}
