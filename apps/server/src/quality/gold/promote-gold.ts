import {
  type GoldUse,
  type GoldVerdict,
  type Labels,
  negativeStepsOf,
  type Promotion,
  type Protocol,
  plural,
  type Step,
  stopsAtError,
  takesRating,
} from "@stepmark/core";
import { type Db, is, param, type Solution, solutions, visible, writeInBatches } from "@stepmark/db";
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { changeSolution } from "../../queue/change-solution.ts";
import { drawSolutions } from "../../queue/draw-solutions.ts";
import { loadConsensus } from "../../queue/solution-facts.ts";
import { logChange } from "../../store/audit-log.ts";
import { updateGold } from "../../store/golds.ts";
import type { JobContext } from "../../store/jobs/run-job.ts";
import type { Project } from "../../store/projects.ts";
import { hasStepsToRate } from "../../store/solution-kinds.ts";
import { loadTask } from "../../store/solutions.ts";

/** Labels as a gold verdict. The later errors are known only where every step was rated. */
export function verdictFrom(
  protocol: Protocol,
  labels: Labels,
  firstError: number,
  steps: readonly Step[],
): GoldVerdict {
  const complete =
    !stopsAtError(protocol) &&
    steps.every((step, index) => !takesRating(step) || (labels.steps[index]?.rating ?? null) !== null);
  const explanation = labels.reason ?? labels.steps[firstError]?.comment ?? "";
  return {
    firstErrors: [firstError],
    ...(complete && { negativeSteps: negativeStepsOf(labels) }),
    explanation,
  };
}

/** Finished, with at least `minVotes` people behind the verdict and nobody against it. */
export function promotable(minVotes: number): SQL | undefined {
  const votes = sql`(select count(distinct a.labeler) from annotations a where a.solution_id = solutions.id and a.round = solutions.round
    and a.kind in ('work', 'review') and a.standing = 'counted' and a.first_error = solutions.first_error)`;
  // `disagreed` compares only annotators with each other. A reviewer may have overruled them all.
  const nobodyOverruled = sql`not exists (select 1 from overrules o where o.solution_id = solutions.id)
    and not exists (select 1 from annotations a where a.solution_id = solutions.id and a.round = solutions.round
      and a.kind in ('work', 'spot-check') and a.standing = 'counted' and a.first_error <> solutions.first_error)`;
  return and(
    is(solutions.state, "done"),
    eq(solutions.disagreed, false),
    visible(solutions),
    nobodyOverruled,
    minVotes > 1 ? sql`${votes} >= ${minVotes}` : undefined,
  );
}

/** Makes gold of a solution's consensus. Returns false if it has none. */
export function promoteSolution(
  db: Db,
  project: Project,
  solution: Solution,
  use: GoldUse,
  fromDispute: boolean,
): boolean {
  const consensus = loadConsensus(db, project, solution);
  if (!consensus || !hasStepsToRate(solution)) return false;
  const verdict = verdictFrom(
    project.protocol,
    consensus.labels,
    consensus.firstError,
    loadTask(db, solution.id).steps,
  );
  changeSolution(db, project, solution, { gold: { ...verdict, use } });
  if (fromDispute) updateGold(db, { solutionId: solution.id, projectId: project.id }, { onProbation: true });
  return true;
}

/** The work of a job of kind `promotion`. It chooses without the write lock, and checks each again as it promotes it. */
export async function promoteGold(
  db: Db,
  project: Project,
  { use, from, count, minVotes }: Promotion,
  job: JobContext,
): Promise<{ promoted: number }> {
  const source = Array.isArray(from)
    ? inArray(solutions.id, from)
    : from === "pilot"
      ? is(solutions.placement, "pilot")
      : undefined;
  const chosen = drawSolutions(db, project.id, and(source, promotable(minVotes)), count);
  const stillPromotable = db
    .select()
    .from(solutions)
    .where(and(eq(solutions.id, param("id")), promotable(minVotes)))
    .prepare();

  let promoted = 0;
  await writeInBatches(db, () => {
    const id = chosen.pop();
    const solution = id !== undefined && stillPromotable.get({ id });
    if (solution && promoteSolution(db, project, solution, use, false)) promoted++;
    return chosen.length > 0;
  });
  if (promoted > 0)
    logChange(db, project.id, job.actor, "gold", `Promoted ${plural(promoted, "solution")} to ${use}.`);
  return { promoted };
}
