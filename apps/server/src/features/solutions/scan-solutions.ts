import type { SolutionFilter } from "@stepmark/core";
import { type Db, solutions } from "@stepmark/db";
import { type SQL, sql } from "drizzle-orm";
import { SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import type { Project } from "../projects/find-project.ts";
import { matching } from "./filter-solutions.ts";
import { takeTurns } from "./take-turns.ts";

/** How many solutions one statement looks at. */
const WINDOW = 200;

export interface Bounds {
  after?: number;
  limit?: number;
  /** No new window is begun after this long. */
  withinMs?: number;
}

const dialect = new SQLiteSyncDialect({ casing: "snake_case" });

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
  // With any other index, every window would read all the project's solutions in a state.
  const rest = "from solutions indexed by solutions_project where project_id = ? and id > ?";
  const endOfWindow = db.$client.prepare(
    `select max(id) from (select id ${rest} order by id limit ${WINDOW})`,
  );
  const condition = dialect.sqlToQuery(matching(db, project, filter) ?? sql`1`);
  const inWindow = db.$client.prepare(`select id ${rest} and id <= ? and ${condition.sql} order by id`);

  const ids: number[] = [];
  const letOthersIn = takeTurns();
  const chosen = filter.ids
    ?.split(",")
    .map(Number)
    .sort((a, b) => a - b);
  const start = Math.max(after, (chosen?.[0] ?? 0) - 1);
  const last = chosen?.at(-1) ?? Number.POSITIVE_INFINITY;
  for (let cursor = start; ; await letOthersIn()) {
    const end = endOfWindow.pluck().get(project.id, cursor) as number | null;
    if (end === null || cursor >= last) return { ids, next: null };
    if (cursor > start && performance.now() >= deadline) return { ids, next: cursor };
    ids.push(...(inWindow.pluck().all(project.id, cursor, end, ...condition.params) as number[]));
    if (ids.length > limit) return { ids: ids.slice(0, limit), next: (ids[limit] as number) - 1 };
    cursor = end;
  }
}

/** A condition on `solutions` for any number of ids. */
export function amongIds(ids: readonly number[]): SQL {
  return sql`${solutions.id} in (select value from json_each(${JSON.stringify(ids)}))`;
}
