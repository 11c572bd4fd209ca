import { type Random, shuffled } from "@stepmark/core";
import { type Db, param, solutions, visible } from "@stepmark/db";
import { and, asc, desc, eq, type SQL } from "drizzle-orm";

/** After this many ids in a row that will not do, few solutions will, and it is quicker to read those. */
const MOST_MISSES = 1000;

/** The ids of up to `count` of a project's solutions, drawn uniformly from those that meet a condition. */
export function drawSolutions(
  db: Db,
  projectId: number,
  condition: SQL | undefined,
  count: number,
  random: Random = Math.random,
): number[] {
  const inProject = eq(solutions.projectId, projectId);
  const eligible = and(inProject, visible(solutions), condition);
  const ids = (where: SQL | undefined) => db.select({ id: solutions.id }).from(solutions).where(where);
  const [low = 0, high = 0] = [asc, desc].map(
    (order) => ids(inProject).orderBy(order(solutions.id)).limit(1).get()?.id,
  );
  const willDo = ids(and(eq(solutions.id, param("id")), eligible)).prepare();

  const drawn = new Set<number>();
  for (let misses = 0; drawn.size < count; misses++) {
    if (misses === MOST_MISSES) {
      const all = ids(eligible).values().flat();
      return shuffled(all, random).slice(0, count);
    }
    const id = low + Math.floor(random() * (high - low + 1));
    if (drawn.has(id) || !willDo.get({ id })) continue;
    drawn.add(id);
    misses = -1;
  }
  return [...drawn];
}
