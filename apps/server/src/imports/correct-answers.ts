/** A later file may give a stored problem another expected answer, which replaces the stored one on request. */
import { plural, type SolutionRecord } from "@stepmark/core";
import { type Db, problems, samples, solutions, visible } from "@stepmark/db";
import { and, eq, isNotNull, notExists, type SQL } from "drizzle-orm";
import { requestChanges } from "../queue/request-changes.ts";
import type { StoredProblem } from "../queue/store-solution.ts";
import type { Correction, ImportRun } from "./import-run.ts";

const EXCERPT = 60;

/** The expected answer that the problem will have after the import. The file's first answer for it is the one that counts. */
export function compareExpectedAnswer(
  run: ImportRun,
  problem: StoredProblem,
  record: SolutionRecord,
): string | null {
  const [stored, given] = [problem.expectedAnswer, record.expectedAnswer];
  if (stored === null || given === null || problem.importId === run.origin.importId) return stored;
  if (!run.comparedAnswers.has(problem.id) && given !== stored)
    run.corrections.set(problem.id, [problem.id, stored, given]);
  run.comparedAnswers.add(problem.id);
  return (run.options.correctAnswers && run.corrections.get(problem.id)?.[2]) || stored;
}

export function describeDifferingAnswers({ corrections, options }: ImportRun): string[] {
  const [first] = corrections.values();
  if (!first || options.correctAnswers) return [];
  const [stored, given] = [first[1], first[2]].map((answer) => JSON.stringify(answer.slice(0, EXCERPT)));
  return [
    `For ${plural(corrections.size, "stored problem")}, the file's expected answer differs, as ${given} does from ${stored}. Annotators see the stored one. You can correct it and regrade (--correct-answers).`,
  ];
}

/** Changes an expected answer unless it has changed since, and has the problem's solutions graded again. */
export function correctAnswer(db: Db, [problemId, from, to]: Correction): void {
  const { changes } = db
    .update(problems)
    .set({ expectedAnswer: to })
    .where(and(eq(problems.id, problemId), eq(problems.expectedAnswer, from)))
    .run();
  if (changes > 0) requestChanges(db, gradedByStepmark(db, problemId), { regrade: true });
}

/** A problem's solutions to which no file gave a grade. */
export function gradedByStepmark(db: Db, problemId: number): SQL | undefined {
  const given = db
    .select({ id: samples.id })
    .from(samples)
    .where(and(eq(samples.solutionId, solutions.id), isNotNull(samples.isCorrect), visible(samples)));
  return and(eq(solutions.problemId, problemId), visible(solutions), notExists(given));
}
