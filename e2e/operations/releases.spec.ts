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
