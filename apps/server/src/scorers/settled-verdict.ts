import { NO_ERROR, type Rating } from "@stepmark/core";
import { type Db, param, prepared, type Solution, solutions, visible } from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";
import { loadConsensus } from "../queue/solution-facts.ts";
import { findGold } from "../store/golds.ts";
import type { Project } from "../store/projects.ts";

export interface Verdict {
  firstError: number;
  alsoAccepted: number[];
  /** From the first step. An unrated step is null, or lies past the end. */
  ratings: (Rating | null)[];
}

const labelled = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(
        eq(solutions.problemId, param("id")),
        sql`${solutions.state} in ('done', 'gold')`,
        visible(solutions),
      ),
    )
    .prepare(),
);

export function finishedOrGold(db: Db, problemId: number): Solution[] {
  return labelled(db).all({ id: problemId });
}

/** What people have settled of a solution: its consensus once it is finished, or its verdict as gold in service. */
export function settledVerdict(db: Db, project: Project, solution: Solution): Verdict | null {
  if (solution.state === "gold") return goldVerdict(db, solution);
  if (solution.state !== "done") return null;
  const consensus = loadConsensus(db, project, solution);
  if (!consensus) return null;
  const ratings = consensus.labels.steps.map(({ rating }) => rating);
  return { firstError: consensus.firstError, alsoAccepted: [], ratings };
}

/** Gold says only which steps are wrong. With several acceptable verdicts, only the steps before all are rated. */
function goldVerdict(db: Db, { id, stepCount }: Solution): Verdict | null {
  const gold = findGold(db, id);
  if (gold?.state !== "active") return null;
  const { firstErrors, negativeSteps } = gold.verdict;
  const place = (step: number): number => (step === NO_ERROR ? stepCount : step);
  const [firstError = NO_ERROR, ...alsoAccepted] = firstErrors.toSorted((a, b) => place(a) - place(b));
  const wrong = negativeSteps ?? (alsoAccepted.length === 0 ? [firstError] : []);
  const ratings = Array.from({ length: stepCount }, (_, step): Rating | null => {
    if (wrong.includes(step)) return -1;
    return negativeSteps || step < place(firstError) ? 1 : null;
  });
  return { firstError, alsoAccepted, ratings };
}
