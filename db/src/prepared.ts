import { getTableColumns, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "./open.ts";

/** Builds a statement once per connection. On hot paths, building costs many times more than running. */
export function prepared<T>(build: (db: Db) => T): (db: Db) => T {
  const built = new WeakMap<Db, T>();
  return (db) => {
    let statement = built.get(db);
    if (statement === undefined) {
      statement = build(db);

      built.set(db, statement);
    }
    return statement;
  };
}

/** A named parameter of a prepared statement. */
export const param = sql.placeholder;

type Columns = [name: string, column: SQLiteColumn][];

function paramsOf(columns: Columns): Record<string, Placeholder> {
  return Object.fromEntries(columns.map(([name]) => [name, param(name)]));
}

/** A row's values in column order, which is the order of the parameters in the SQL that Drizzle writes. */
function valuesOf(columns: Columns, row: Record<string, unknown>): unknown[] {
  return columns.map(([name, column]) => {
    if (row[name] === undefined) throw new Error(`A row to be stored has no value for ${name}.`);
    return column.mapToDriverValue(row[name]);
  });
}

/** A prepared insert that takes every column but `id`, and returns the new row's id. */
export function inserter<T extends SQLiteTable>(
  table: T,
): (db: Db, row: Omit<T["$inferSelect"], "id">) => number {
  const columns = Object.entries(getTableColumns(table)).filter(([name]) => name !== "id");
  const statement = prepared((db) =>
    db.$client.prepare(
      db
        .insert(table)
        .values(paramsOf(columns) as T["$inferInsert"])
        .toSQL().sql,
    ),
  );
  return (db, row) => Number(statement(db).run(valuesOf(columns, row)).lastInsertRowid);
}

/** A prepared update of some columns of the row with a given `id`. */
export function updater<
  T extends SQLiteTable & { id: SQLiteColumn },
  K extends keyof T["$inferSelect"] & string,
>(table: T, names: K[]): (db: Db, id: number, values: Pick<T["$inferSelect"], K>) => void {
  const columns = Object.entries(getTableColumns(table)).filter(([name]) => names.includes(name as K));
  const statement = prepared((db) =>
    db.$client.prepare(
      db
        .update(table)
        .set(paramsOf(columns) as never)
        .where(sql`${table.id} = ${param("id")}`)
        .toSQL().sql,
    ),
  );
  return (db, id, row) => void statement(db).run(valuesOf(columns, row), id);
}

/**
 * Compares with a constant written into the SQL. SQLite uses a partial index only when it can see the
 * index's condition in the statement, or else prepares the statement again on every run.
 */
export function is<C extends SQLiteColumn>(column: C, value: C["_"]["data"] & string): SQL {
  return sql`${column} = ${value}`.inlineParams();
}
