import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { count, eq, gte, max, sql } from "drizzle-orm";
import { blob, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { flag, json } from "./columns.ts";
import { closeDatabase, openDatabase } from "./open.ts";
import { param, prepared } from "./prepared.ts";
import { instance } from "./schema/people.ts";

const things = sqliteTable("things", {
  id: integer().primaryKey(),
  name: text(),
  isOn: flag(),
  parts: json(),
  bytes: blob({ mode: "buffer" }),
});

function withThings() {
  const folder = mkdtempSync(join(tmpdir(), "stepmark-"));
  const db = openDatabase(folder);
  onTestFinished(() => {
    closeDatabase(db);
    rmSync(folder, { recursive: true });
  });
  db.$client.exec(`create table things (id integer primary key, name, is_on, parts, bytes);
    insert into things values (1, 'a', 1, '[1, {"b": null}]', x'00ff'), (2, '', 0, '0', x''), (3, null, null, null, null)`);
  return db;
}

const from = gte(things.id, param("from"));
const QUERIES = {
  "whole rows": (db) => db.select().from(things).where(from),
  "sums and expressions": (db) =>
    db
      .select({
        n: count(),
        'an "odd" key': max(things.isOn),
        text: sql`max(id) + ${10}`.mapWith(String).as("text"),
      })
      .from(things)
      .where(from),
  "a join that finds nothing": (db) =>
    db
      .select({ id: things.id, value: instance.value })
      .from(things)
      .leftJoin(instance, eq(instance.key, things.name))
      .where(from),
  "nested rows": (db) =>
    db
      .select({ things, instance })
      .from(things)
      .leftJoin(instance, eq(instance.key, things.name))
      .where(from),
};

describe("a kept statement", () => {
  it.each(Object.entries(QUERIES))("gives what Drizzle itself gives, for %s", (name, query) => {
    const db = withThings();
    const [kept, plain] = [prepared((db) => query(db).prepare())(db), query(db).prepare()];
    for (const from of [1, 2, 3, 4]) {
      expect(kept.all({ from })).toStrictEqual(plain.all({ from }));
      expect(kept.get({ from })).toStrictEqual(plain.get({ from }));
    }
    // Only nested rows are left to Drizzle.
    expect(kept.get === plain.get).toBe(name === "nested rows");
  });

  it("encodes what it stores, and refuses to leave a parameter out", () => {
    const db = withThings();
    const values = { name: "fixed", isOn: param("isOn"), parts: param("parts") };
    const insert = prepared((db) => db.insert(things).values(values).returning().prepare())(db);
    const row = { name: "fixed", isOn: true, parts: { a: [1] }, bytes: null };
    expect(insert.get(row)).toStrictEqual({ id: 4, ...row });
    expect(insert.run({ isOn: false, parts: null }).lastInsertRowid).toBe(5);
    expect(db.$client.prepare("select is_on, parts from things where id > 3").raw().all()).toEqual([
      [1, '{"a":[1]}'],
      [0, null],
    ]);
    expect(() => insert.run({ isOn: true })).toThrow("no value for parts");
  });
});
