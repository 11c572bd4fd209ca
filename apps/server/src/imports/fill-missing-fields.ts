/** A later record may supply fields that a stored solution or problem lacks. */
import type { SolutionRecord, StepRecord } from "@stepmark/core";
import { problems, type Solution, type SolutionChange, solutionSteps, solutions } from "@stepmark/db";
import { eq } from "drizzle-orm";
import type { StoredProblem } from "../queue/store-solution.ts";
import type { ImportRun, ProblemField } from "./import-run.ts";
import { deferChange } from "./place-solution.ts";

export function missingFieldsOf(
  { db }: ImportRun,
  solution: Solution,
  { steps, generation }: SolutionRecord,
  isCorrect: boolean | null,
): SolutionChange {
  const offers = (all?: StepRecord[] | null): boolean => all?.some((step) => step.alternatives) ?? false;
  const gainsAlternatives =
    offers(steps) &&
    !offers(db.select().from(solutionSteps).where(eq(solutionSteps.solutionId, solution.id)).get()?.steps);
  return {
    ...(solution.isCorrect === null && isCorrect !== null && { isCorrect }),
    ...(solution.generation === null && generation !== null && { generation }),
    ...(gainsAlternatives && steps && { steps }),
  };
}

/** Gives a stored problem the expected answer or the reference solution that it lacks. */
export function fillProblem(
  run: ImportRun,
  problem: StoredProblem,
  { expectedAnswer, referenceSolution }: SolutionRecord,
): void {
  const gaps = {
    ...(problem.expectedAnswer === null && expectedAnswer !== null && { expectedAnswer }),
    ...(problem.referenceSolution === null && referenceSolution !== null && { referenceSolution }),
  };
  if (Object.keys(gaps).length === 0) return;
  if (problem.importId === run.origin.importId) {
    run.db.update(problems).set(gaps).where(eq(problems.id, problem.id)).run();
    if (gaps.expectedAnswer !== undefined) run.lateAnswers.set(problem.id, gaps.expectedAnswer);
    return;
  }
  for (const gap of Object.keys(gaps) as ProblemField[]) run.filledProblems[gap].add(problem.id);
  // A pending change needs a solution, so the problem's change is attached to one of its solutions.
  const carrier = run.db
    .select({ id: solutions.id })
    .from(solutions)
    .where(eq(solutions.problemId, problem.id))
    .limit(1)
    .get();
  if (carrier) deferChange(run, carrier.id, gaps);
  else
    run.fieldsForProblemsWithoutSolutions.set(problem.id, {
      ...gaps,
      ...run.fieldsForProblemsWithoutSolutions.get(problem.id),
    });
}
