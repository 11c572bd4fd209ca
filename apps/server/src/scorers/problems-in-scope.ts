import { type EvaluationScope, plural } from "@stepmark/core";
import { countRows, type Db, heldOutProblems, problems, visible } from "@stepmark/db";
import { and, eq, not } from "drizzle-orm";
import type { JobContext } from "../store/jobs/run-job.ts";
import { isHeldOut } from "./queue-generation.ts";

type ProblemScope = EvaluationScope | "training";

export function countHeldOut(db: Db, projectId: number): number {
  const where = eq(heldOutProblems.projectId, projectId);
  return countRows(db, heldOutProblems, where);
}

/** Evaluation is on the held-out problems where there are any, unless `all` are asked for. */
export function evaluationScope(db: Db, projectId: number, all: boolean): EvaluationScope {
  return !all && countHeldOut(db, projectId) > 0 ? "held-out" : "all";
}

interface ProblemKey {
  id: number;
  /** The same in any data folder, and so fit for seeding. */
  hash: Buffer;
}

/** Walks a project's problems in the order stored, and reports the job's progress. */
export function* problemsInScope(
  db: Db,
  projectId: number,
  scope: ProblemScope,
  job: JobContext,
): Generator<ProblemKey> {
  const heldOut = isHeldOut(problems.id);
  const within = { all: undefined, "held-out": heldOut, training: not(heldOut) }[scope];
  const rows = db
    .select({ id: problems.id, hash: problems.hash })
    .from(problems)
    .where(and(eq(problems.projectId, projectId), visible(problems), within))
    .orderBy(problems.id)
    .all();
  for (const [index, row] of rows.entries()) {
    job.report(index / rows.length, () => `Read ${plural(index, "problem")}`);
    yield row;
  }
}
