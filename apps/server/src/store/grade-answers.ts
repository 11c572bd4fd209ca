import type { Step } from "@stepmark/core";
import { type Db, param, prepared, problems, samples, solutionSteps, visible } from "@stepmark/db";
import { compareAnswers, findFinalAnswer } from "@stepmark/scoring";
import { and, eq, sql } from "drizzle-orm";

// The last two steps, since `# Answer` and its value can be steps of their own.
// Drizzle cannot hand over rows one at a time, so it only writes the statement.
const endingsOf = prepared((db) =>
  db.$client
    .prepare<[ids: string], string>(
      db
        .select({
          text: sql`concat_ws(char(10, 10), ${solutionSteps.steps} ->> '$[#-2].text', ${solutionSteps.steps} ->> '$[#-1].text')`,
        })
        .from(sql`json_each(${param("ids")}) as wanted`)
        .leftJoin(solutionSteps, eq(solutionSteps.solutionId, sql`wanted.value`))
        .orderBy(sql`wanted.rowid`)
        .toSQL().sql,
    )
    .pluck(),
);
const expectedOf = prepared((db) =>
  db
    .select({ answer: problems.expectedAnswer })
    .from(problems)
    .where(eq(problems.id, param("id")))
    .prepare(),
);
const statedBy = prepared((db) =>
  db
    .select({ answer: samples.answer, expectedAnswer: samples.expectedAnswer })
    .from(samples)
    .where(and(eq(samples.solutionId, param("id")), visible(samples)))
    .orderBy(samples.id)
    .prepare(),
);

/** The final answer in steps that are not stored yet, found as it would be once they are. */
export function findAnswer(steps: readonly Step[]): string | null {
  return findFinalAnswer(
    steps
      .slice(-2)
      .map((step) => step.text)
      .join("\n\n"),
  );
}

/** The final answer in each solution's text, in the order given. One text is in memory at a time. */
export function findStoredAnswers(db: Db, solutionIds: number[]): (string | null)[] {
  return Array.from(endingsOf(db).iterate(JSON.stringify(solutionIds)), findFinalAnswer);
}

export function expectedAnswerOf(db: Db, problemId: number): string | null {
  return expectedOf(db).get({ id: problemId })?.answer ?? null;
}

export function gradeAnswer(answer: string | null, expected: string | null): boolean | null {
  const comparison = answer === null || expected === null ? "unknown" : compareAnswers(answer, expected);
  return comparison === "unknown" ? null : comparison === "same";
}

/** A solution's stored grade, or else its grade by the expected answer as that is now. */
export function gradeSolution(
  db: Db,
  { id, problemId, isCorrect }: { id: number; problemId: number; isCorrect: boolean | null },
): boolean | null {
  if (isCorrect !== null) return isCorrect;
  const stated = statedBy(db).get({ id });
  const expected = stated?.expectedAnswer ?? expectedAnswerOf(db, problemId);
  return expected === null
    ? null
    : gradeAnswer(stated?.answer ?? findStoredAnswers(db, [id])[0] ?? null, expected);
}
