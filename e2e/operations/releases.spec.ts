import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { withSqlite } from "./scene.ts";

const FIXTURES = "e2e/operations/fixtures";

for (const version of readdirSync(FIXTURES)) {
  test(`the database of release ${version} opens, and exports unchanged`, async ({ idle }) => {
    const read = (name) => readFileSync(join(FIXTURES, version, name), "utf8");
    mkdirSync(idle.data);
    withSqlite(idle, (sqlite) => sqlite.exec(read("stepmark.sql")));
    expect(await idle.run(["check"])).toMatchObject({ code: 0 });
    for (const [name, flags] of Object.entries(JSON.parse(read("exports.json")))) {
      expect(read(name), name).not.toBe("");
      expect(await idle.cli("export", ...flags), name).toBe(read(name));
    }
  });
}

test("an upgrade drops the stored reports that held their own lists, and no others", async ({ idle }) => {
  mkdirSync(idle.data);
  withSqlite(idle, (sqlite) => {
    sqlite.exec(readFileSync(join(FIXTURES, "0.1.0/stepmark.sql"), "utf8"));
    for (const name of ["0001_counts_and_search", "0002_search_blocks", "0003_time_report_indexes"])
      sqlite.exec(readFileSync(`db/migrations/${name}.sql`, "utf8"));
    sqlite.pragma("user_version = 4");
    for (const name of ['firstError {"all":false}', "loop"])
      sqlite.prepare("insert into reports values (1, ?, '', 0, 0, '{}')").run(name);
  });
  await idle.cli("check");
  expect(withSqlite(idle, (sqlite) => sqlite.prepare("select name from reports").pluck().all())).toEqual([
    "loop",
  ]);
});
