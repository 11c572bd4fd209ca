import type { SolutionFilter } from "@stepmark/core";
import { type Db, solutions } from "@stepmark/db";
import { type SQL, sql } from "drizzle-orm";
import { SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import type { Project } from "../store/projects.ts";
import { createEventLoopYielder } from "../store/yield-event-loop.ts";
import { type Having, matching } from "./filter-solutions.ts";
import { solutionWindows } from "./solution-windows.ts";

export interface Bounds {
  after?: number;
  limit?: number;
  /** No new window is begun after this long. */
  withinMs?: number;
}

const dialect = new SQLiteSyncDialect({ casing: "snake_case" });

const oneByOne: Having = (rows, solutionId, where) =>
  sql`exists (select 1 from ${rows} where ${solutionId} = ${solutions.id} and ${where})`;
/** One walk along a range's rows costs under half of looking up each solution's. */
const inOneWalk: Having = (rows, solutionId, where) =>
  sql`(${solutions.id} in (select ${solutionId} from ${rows}
    where ${solutionId} > @after and ${solutionId} <= @end and ${where}))`;

/**
 * The ids that match a filter, in import order, and where to go on from. It reads a window at a time and
 * lets other requests in between, so that a search that finds little holds nobody up.
 */
export async function scanSolutions(
  db: Db,
  project: Project,
  filter: SolutionFilter,
  { after = 0, limit = Number.POSITIVE_INFINITY, withinMs = Number.POSITIVE_INFINITY }: Bounds = {},
): Promise<{ ids: number[]; next: number | null }> {
  const deadline = performance.now() + withinMs;
  const checker = (rows: string, having: Having): ((window: object) => number[]) => {
    const condition = dialect.sqlToQuery(matching(db, project, filter, having) ?? sql`1`);
    const statement = db.$client
      .prepare<unknown[], number>(
        `select solutions.id from ${rows} and solutions.project_id = ? and ${condition.sql} order by solutions.id`,
      )
      .pluck();
    return (window) => statement.all(project.id, ...condition.params, window);
  };
  const checkListed = checker(
    "json_each(@ids) given cross join solutions where solutions.id = given.value",
    oneByOne,
  );
  // With any other index, every window would read all the project's solutions in a state.
  const checkRange = checker(
    "solutions indexed by solutions_project where id > @after and id <= @end",
    inOneWalk,
  );

  const ids: number[] = [];
  const yieldEventLoop = createEventLoopYielder();
  let cursor = after;
  for (const window of solutionWindows(db, project.id, filter, after)) {
    if (cursor > after && performance.now() >= deadline) return { ids, next: cursor };
    ids.push(...("ids" in window ? checkListed({ ids: JSON.stringify(window.ids) }) : checkRange(window)));
    if (ids.length > limit) return { ids: ids.slice(0, limit), next: (ids[limit] as number) - 1 };
    cursor = window.end;
    await yieldEventLoop();
  }
  return { ids, next: null };
}

/** A condition on `solutions` for any number of ids. */
export function amongIds(ids: readonly number[]): SQL {
  return sql`${solutions.id} in (select value from json_each(${JSON.stringify(ids)}))`;
}
