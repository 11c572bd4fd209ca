import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { describeInterface, missingFrom } from "./describe-interface.ts";
import { withSqlite } from "./scene.ts";

const FIXTURES = "e2e/operations/fixtures";

const overlapTwo = { labelled_under: { overlap: 2 } };
/** The keys that `stepmark` records have gained since a release, so that they survive an import. By record id. */
const GAINED = {
  "0.1.0/main.stepmark.jsonl": (id) => ({ "Task-5": overlapTwo, "Task-6": overlapTwo })[id],
  "0b79752/main.stepmark.jsonl": (id) =>
    ({ "Task-2": { placement: "withdrawn" }, "Task-6": overlapTwo, "Task-7": overlapTwo })[id],
  "0b79752/rubric.stepmark.jsonl": () => ({ labelled_under: { protocol: "every-step" } }),
  "0b79752/paths.stepmark.jsonl": () => ({ labelled_under: { protocol: "branching" } }),
};

/** Checks that each record has exactly what it should have gained, and takes that out again. */
function withoutGained(text, gained) {
  if (!gained) return text;
  return text.replace(/.+/g, (line) => {
    const record = JSON.parse(line);
    for (const [key, value] of Object.entries(gained(record.id) ?? {})) {
      expect(record[key], `${key} of ${record.id}`).toEqual(value);
      delete record[key];
    }
    return JSON.stringify(record);
  });
}

for (const release of readdirSync(FIXTURES)) {
  const path = (name) => join(FIXTURES, release, name);
  const read = (name) => readFileSync(path(name), "utf8");
  const install = (stepmark) => {
    mkdirSync(stepmark.data);
    if (existsSync(path("data"))) cpSync(path("data"), stepmark.data, { recursive: true });
    // Only unsafe mode may write to the search index's own tables.
    withSqlite(stepmark, (sqlite) => sqlite.unsafeMode().exec(read("stepmark.sql")));
  };

  test(`the database of release ${release} opens, and exports unchanged`, async ({ idle }) => {
    install(idle);
    expect(await idle.run(["check"])).toMatchObject({ code: 0 });
    for (const [name, flags] of Object.entries(JSON.parse(read("exports.json")))) {
      expect(read(name), name).not.toBe("");
      const text = await idle.cli("export", ...flags);
      expect(withoutGained(text, GAINED[`${release}/${name}`]), name).toBe(read(name));
    }
  });

  // The oldest fixture holds only a database and its exports.
  if (!existsSync(path("interface.txt"))) continue;

  test(`the database of release ${release} gives the same searches, reviews and reports`, async ({
    idle,
  }) => {
    install(idle);
    await idle.start();
    const [{ api }] = await idle.add("admin", null, "newcomer");
    // Polled, because an upgrade may drop a stored report, which is then worked out again.
    for (const [request, answer] of Object.entries(JSON.parse(read("answers.json"))))
      await expect.poll(() => api("GET", request), request).toMatchObject(answer);
    expect(idle.output).not.toContain('"level":50');
  });

  test(`no route, field, command, flag or setting of release ${release} is gone`, async ({ stepmark }) => {
    expect(missingFrom(await describeInterface(stepmark), read("interface.txt"))).toEqual([]);
  });
}

test("an interface may grow, and whatever it loses is named", () => {
  const released = "GET /a\n  response: id name\nstepmark b\n  flags: --c\n";
  expect(missingFrom(`${released}  arguments: <d>\nGET /e\n`, released)).toEqual([]);
  expect(missingFrom("GET /a\n  response: id\n  query: name\n", released)).toEqual([
    "GET /a, response: name",
    "stepmark b",
    "stepmark b, flags: --c",
  ]);
});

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
