import { UserError } from "@stepmark/core";
import { type Db, inPages, type Scorer, type Solution, solutions, visible } from "@stepmark/db";
import { and, eq, gt, ne, type SQL } from "drizzle-orm";
import { getScorer, type Score, scoreOfSolution } from "../../store/scores.ts";

export function getJudge(db: Db, projectId: number, name: string): Scorer {
  const scorer = getScorer(db, projectId, name);
  if (scorer.kind === "judge") return scorer;
  throw new UserError("invalid", `"${name}" is not a judge: it holds ${scorer.kind} scores.`);
}

/** The solutions that a judge has rated, in import order, without those that are withdrawn. */
export function* judgedSolutions(
  db: Db,
  judge: Scorer,
  where?: SQL,
): Generator<{ solution: Solution; score: Score }> {
  const wanted = and(eq(solutions.projectId, judge.projectId), ne(solutions.state, "withdrawn"), where);
  const page = (after: number): Solution[] =>
    db
      .select()
      .from(solutions)
      .where(and(wanted, gt(solutions.id, after), visible(solutions)))
      .orderBy(solutions.id)
      .limit(500)
      .all();
  for (const solution of inPages(page)) {
    const score = scoreOfSolution(db, judge.id, solution.id);
    if (score?.ratingProbs) yield { solution, score };
  }
}
