/**
 * Drizzle works out what each parameter and column is on every call, which costs more than SQLite's part of a
 * lookup. For a statement that is kept, this works it out once. It reads fields that Drizzle's types hide, and its
 * test compares the two ways.
 */
import type { Statement } from "better-sqlite3";
import { Column, type DriverValueDecoder, is, Param, Placeholder, type Query, SQL } from "drizzle-orm";
import { SQLitePreparedQuery } from "drizzle-orm/sqlite-core";

type Values = Record<string, unknown>;
type Decoder = DriverValueDecoder<unknown, unknown>;

interface DrizzleQuery {
  stmt: Statement<unknown[], unknown[]>;
  query: Query;
  fields?: { path: string[]; field: Column | SQL | SQL.Aliased }[];
}

function binderOf(param: unknown): (values: Values) => unknown {
  const placeholder = is(param, Param) ? param.value : param;
  if (!is(placeholder, Placeholder)) return () => param;
  const { name } = placeholder;
  const encoder = is(param, Param) ? param.encoder : null;
  return (values) => {
    const value = values[name];
    if (value === undefined && !(name in values)) throw new Error(`A statement has no value for ${name}.`);
    return encoder ? encoder.mapToDriverValue(value) : value;
  };
}

function decoderOf(field: Column | SQL | SQL.Aliased): Decoder {
  return is(field, Column)
    ? field
    : ((is(field, SQL) ? field : field.sql) as SQL & { decoder: Decoder }).decoder;
}

/** Written as an object literal: V8 keeps a wide object that is filled key by key as a hash table. */
function rowMakerOf(fields: NonNullable<DrizzleQuery["fields"]>): (cells: unknown[]) => Values {
  const entries = fields.map(
    ({ path }, at) =>
      `${JSON.stringify(path[0])}: cells[${at}] === null ? null : decoders[${at}].mapFromDriverValue(cells[${at}])`,
  );
  const make = new Function("decoders", `return (cells) => ({ ${entries.join(", ")} });`);
  return make(fields.map(({ field }) => decoderOf(field)));
}

/** Gives a query that Drizzle has prepared a quicker `run`, and with flat rows `get` and `all`. Anything else is left. */
export function compileQuery(prepared: unknown): void {
  if (!is(prepared, SQLitePreparedQuery)) return;
  const { stmt, query, fields } = prepared as unknown as DrizzleQuery;
  const binders = query.params.map(binderOf);
  const bind = (values: Values = {}): unknown[] => binders.map((binder) => binder(values));
  prepared.run = (values) => stmt.run(bind(values));
  if (!fields?.every(({ path }) => path.length === 1)) return;
  const toRow = rowMakerOf(fields);
  stmt.raw();
  prepared.all = (values) => stmt.all(bind(values)).map(toRow);
  prepared.get = (values) => {
    const cells = stmt.get(bind(values));
    return cells && toRow(cells);
  };
}
