import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { BUILD, exported, populate, withSqlite } from "./scene.ts";

/** A copy of the built program that has one more migration. Returns the arguments that run it. */
function nextRelease(stepmark, statements) {
  const folder = join(stepmark.folder, crypto.randomUUID());
  for (const part of ["server", "migrations"])
    cpSync(join(BUILD, part), join(folder, part), { recursive: true });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  const journalFile = join(folder, "migrations/meta/_journal.json");
  const journal = JSON.parse(readFileSync(journalFile, "utf8"));
  journal.entries.push({ ...journal.entries.at(-1), idx: journal.entries.length, tag: "next" });
  writeFileSync(journalFile, JSON.stringify(journal));
  writeFileSync(join(folder, "migrations/next.sql"), statements.join(";\n--> statement-breakpoint\n"));
  return [
    join(folder, "server/cli.js"),
    "export",
    "--project",
    "p",
    "--format",
    "stepmark",
    "--data",
    stepmark.data,
  ];
}

/** As drizzle-kit rebuilds a table. Annotations and much else are deleted with their solution. */
function rebuildSolutions(sqlite) {
  const [table, ...indexesAndTriggers] = sqlite
    .prepare(
      "select sql from sqlite_schema where tbl_name = 'solutions' and sql is not null order by type <> 'table'",
    )
    .pluck()
    .all();
  return [
    "PRAGMA foreign_keys=OFF",
    table.replace("solutions", "__new_solutions"),
    "insert into __new_solutions select * from solutions",
    "drop table solutions",
    "alter table __new_solutions rename to solutions",
    "PRAGMA foreign_keys=ON",
    ...indexesAndTriggers,
    "alter table solutions add column added text",
  ];
}

const schemaOf = (sqlite) => [
  sqlite.pragma("user_version", { simple: true }),
  ...sqlite.prepare("select sql from sqlite_schema").pluck().all(),
];

test("an upgrade is all or nothing, loses nothing, and can be taken back", async ({ stepmark }) => {
  await populate(stepmark, 10, 5);
  await stepmark.stop();
  const before = await exported(stepmark);
  const schema = withSqlite(stepmark, schemaOf);
  const rebuild = withSqlite(stepmark, rebuildSolutions);
  const run = (statements) =>
    spawnSync(process.execPath, nextRelease(stepmark, statements), { encoding: "utf8" });

  await test.step("killed with part of it written", async () => {
    const endless =
      "with recursive n(i) as (select 1 union all select i + 1 from n limit 1e9) select count(*) from n";
    const ballast = "create table ballast as select zeroblob(40000000)";
    const upgrade = spawn(process.execPath, nextRelease(stepmark, [...rebuild, ballast, endless]));
    const exit = once(upgrade, "exit");
    try {
      const logSize = () =>
        statSync(join(stepmark.data, "stepmark.db-wal"), { throwIfNoEntry: false })?.size ?? 0;
      await expect.poll(logSize).toBeGreaterThan(10_000_000);
    } finally {
      upgrade.kill("SIGKILL");
      await exit;
    }
    expect(await exported(stepmark)).toBe(before);
    expect(withSqlite(stepmark, schemaOf)).toEqual(schema);
  });

  await test.step("one that would orphan rows", async () => {
    expect(run([...rebuild, "delete from problems"]).stderr).toContain("The database is unchanged");
    expect(withSqlite(stepmark, schemaOf)).toEqual(schema);
  });

  await test.step("one that rebuilds a table", async () => {
    expect(run(rebuild)).toMatchObject({ status: 0, stdout: before });
    expect(withSqlite(stepmark, schemaOf).join()).toContain("added text");
  });

  await test.step("the older program refuses it, and restores the backup that was taken", async () => {
    expect(await stepmark.run(["check"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("written by a newer Stepmark"),
    });
    const backups = readdirSync(join(stepmark.data, "backups")).sort();
    expect(backups).toEqual(Array(3).fill(expect.stringMatching(/^before-upgrade-.*\.db$/)));
    await stepmark.cli("restore", join(stepmark.data, "backups", backups.at(-1)));
    expect(await exported(stepmark)).toBe(before);
  });
});
