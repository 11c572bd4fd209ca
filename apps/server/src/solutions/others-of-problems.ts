import { type Db, solutions, visible } from "@stepmark/db";
import { and, ne, sql } from "drizzle-orm";
import { createEventLoopYielder } from "../store/yield-event-loop.ts";
import { amongIds } from "./scan-solutions.ts";

/** A problem can have hundreds of solutions, so few are looked up in one turn. */
const AT_ONCE = 100;

/** The other solutions to these ones' problems that a withdrawal would reach, and how many gold questions it would leave. */
export async function othersOfProblems(db: Db, given: number[]): Promise<{ ids: number[]; gold: number }> {
  const [isGiven, seen] = [new Set(given), new Set<number>()];
  const others = { ids: [] as number[], gold: 0 };
  const yieldEventLoop = createEventLoopYielder();
  for (let from = 0; from < given.length; from += AT_ONCE) {
    const problems = db
      .selectDistinct({ id: solutions.problemId })
      .from(solutions)
      .where(amongIds(given.slice(from, from + AT_ONCE)))
      .all()
      .flatMap(({ id }) => (seen.has(id) ? [] : id));
    for (const id of problems) seen.add(id);
    const ofProblems = sql`${solutions.problemId} in (select value from json_each(${JSON.stringify(problems)}))`;
    const rows = db
      .select({ id: solutions.id, placement: solutions.placement, state: solutions.state })
      .from(solutions)
      .where(and(ofProblems, ne(solutions.placement, "withdrawn"), visible(solutions)))
      .all();
    for (const { id, placement, state } of rows.filter(({ id }) => !isGiven.has(id))) {
      if (placement !== "gold") others.ids.push(id);
      else if (state === "gold") others.gold++;
    }
    await yieldEventLoop();
  }
  return others;
}
