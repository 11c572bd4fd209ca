import { plural } from "@stepmark/core";
import {
  annotations,
  type Db,
  generationSolutions,
  generations,
  heldOutProblems,
  type Scorer,
  selections,
  solutions,
  visible,
  write,
} from "@stepmark/db";
import { prmLogScore } from "@stepmark/scoring";
import { and, eq, inArray, max, not, type SQL, sql } from "drizzle-orm";
import { awaitsChange, requestChanges } from "../queue/request-changes.ts";
import { logChange } from "../store/audit-log.ts";
import { passTestOf, scoreOfSolution } from "../store/scores.ts";
import { withStepsToRate } from "../store/solution-kinds.ts";

interface NewGeneration {
  ids: readonly number[];
  /** How they were chosen, in a few words for the list of generations. */
  method: string;
  scorer?: Scorer | undefined;
  /** The scores that they were chosen for, where those are not the scorer's usual PRM scores. */
  scores?: ReadonlyMap<number, number | null>;
  /** Takes finished solutions and opens a new round on them. Otherwise only the pool's are taken. */
  relabel?: boolean;
  /** Takes only solutions of held-out problems. Otherwise they are left out. */
  heldOut?: boolean;
}

export function isHeldOut(problemId: { getSQL(): SQL }): SQL {
  return sql`(${problemId} in (select problem_id from ${heldOutProblems}))`;
}

function highestGeneration(db: Db, projectId: number, table: typeof solutions | typeof annotations): number {
  const where = and(eq(table.projectId, projectId), visible(table));
  return (
    db
      .select({ n: max(table.generation) })
      .from(table)
      .where(where)
      .get()?.n ?? 0
  );
}

function highestSelected(db: Db, projectId: number): number {
  const where = eq(generations.projectId, projectId);
  return (
    db
      .select({ n: max(generations.number) })
      .from(generations)
      .where(where)
      .get()?.n ?? 0
  );
}

/** One more than any generation so far, imported ones included. */
export function nextGeneration(db: Db, projectId: number): number {
  const imported = [solutions, annotations].map((table) => highestGeneration(db, projectId, table));
  return Math.max(0, ...imported, highestSelected(db, projectId)) + 1;
}

/**
 * Queues solutions as the next generation, and passes over any that someone else has taken meanwhile.
 * With none left there is no generation. They reach the queue with the pending changes.
 */
export function queueGeneration(
  db: Db,
  { id: projectId }: { id: number },
  actor: string,
  { ids, method, scorer, scores, relabel = false, heldOut = false }: NewGeneration,
): { generation: number | null; solutions: number } {
  // The slow reads come before the write lock.
  const earliest = nextGeneration(db, projectId);
  const passes = scorer && passTestOf(db, scorer.id);
  const given = JSON.stringify(
    [...new Set(ids)].map((id) => {
      const score = scorer && scoreOfSolution(db, scorer.id, id);
      const log = score ? prmLogScore(score) : null;
      const usual = log === null ? score?.ormScore : Math.exp(log);
      return { id, score: scores?.get(id) ?? usual, passed: score && passes?.(score) };
    }),
  );
  const free = and(
    eq(solutions.projectId, projectId),
    eq(solutions.state, relabel ? "done" : "pool"),
    withStepsToRate,
    visible(solutions),
    sql`${isHeldOut(solutions.problemId)} = ${Number(heldOut)}`,
    not(awaitsChange((change) => sql`(${change} ->> 'placement') is not null`)),
  );
  const taken = sql`from json_each(${given}) given cross join ${solutions}
    where ${solutions.id} = given.value ->> 'id' and ${free}`;

  return write(db, () => {
    if (!db.get(sql`select 1 ${taken} limit 1`)) return { generation: null, solutions: 0 };
    const generation = Math.max(earliest, highestSelected(db, projectId) + 1);
    const { id } = db
      .insert(generations)
      .values({ projectId, number: generation, method, scorer: scorer?.name, createdAt: Date.now() })
      .returning()
      .get();
    db.run(sql`insert into ${generationSolutions} (generation_id, solution_id, passed)
      select ${id}, ${solutions.id}, given.value ->> 'passed' ${taken}`);
    db.run(sql`insert or replace into ${selections} (solution_id, score)
      select ${solutions.id}, given.value ->> 'score' ${taken}`);
    const members = db
      .select({ id: generationSolutions.solutionId })
      .from(generationSolutions)
      .where(eq(generationSolutions.generationId, id));
    const count = requestChanges(db, inArray(solutions.id, members), {
      placement: "queue",
      generation,
      ...(relabel && { newRound: true }),
    });
    const how = scorer ? `${method}, by ${scorer.name}` : method;
    const summary = `Queued ${plural(count, "solution")} as generation ${generation} (${how}).`;
    logChange(db, projectId, actor, "data", summary);
    return { generation, solutions: count };
  });
}
