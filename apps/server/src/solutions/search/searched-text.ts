import { stepText } from "@stepmark/core";
import { type Db, param, prepared, problems, solutionSteps, solutions } from "@stepmark/db";
import { eq, gt } from "drizzle-orm";

/**
 * Maps each character on its own, so a text that holds a phrase still does afterwards. Going through lower
 * case joins all that a case-blind pattern takes as one, such as K and the kelvin sign.
 */
export function fold(text: string): string {
  return text.toLowerCase().toUpperCase().replaceAll("\0", " ");
}

interface SearchedText {
  id: number;
  /** The problem and each step, folded. */
  parts: string[];
}

const nextAfter = prepared((db) =>
  db
    .select({ id: solutions.id, problem: problems.text, steps: solutionSteps.steps })
    .from(solutions)
    .innerJoin(problems, eq(problems.id, solutions.problemId))
    .innerJoin(solutionSteps, eq(solutionSteps.solutionId, solutions.id))
    .where(gt(solutions.id, param("after")))
    .orderBy(solutions.id)
    .limit(1)
    .prepare(),
);

/** The text of the first solution after an id, in any project. */
export function textAfter(db: Db, after: number): SearchedText | undefined {
  const next = nextAfter(db).get({ after });
  return next && { id: next.id, parts: [next.problem, ...next.steps.map(stepText)].map(fold) };
}
