import type { Database } from "better-sqlite3";

/**
 * Drizzle binds every LIMIT as a parameter, and SQLite plans a statement afresh each time a bare `limit ?`
 * is bound, which costs several times more than running it. With `+?` the first plan is kept.
 */
export function keepPlansWithLimits(sqlite: Database): void {
  const prepare = sqlite.prepare.bind(sqlite);
  sqlite.prepare = ((source: string) =>
    prepare(source.replaceAll(" limit ?", " limit +?"))) as typeof prepare;
}
