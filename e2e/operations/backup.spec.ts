import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "../support/fixtures.ts";
import { Installation } from "../support/installation.ts";
import { BUILD, exported, label, logLines, populate, withSqlite } from "./scene.ts";

test("a backup of a live server restores to an identical export, and what it replaces is kept", async ({
  stepmark,
}) => {
  const ada = await populate(stepmark, 10, 4);
  const kept = await stepmark.cli("export", "--project", "p", "--keep-as", "first");
  const before = await exported(stepmark);
  const file = join(stepmark.folder, "backup.db");
  expect(await stepmark.json("backup", file)).toMatchObject({ annotations: 4, keptExports: 1, leftOut: [] });
  expect(statSync(file).mode & 0o077).toBe(0);
  await label(ada, 3);
  const after = await exported(stepmark);
  expect(after).not.toBe(before);

  expect(await stepmark.run(["restore", file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is in use"),
  });
  // A kill leaves the newest submits in the log, which must be kept and must not reach the restored database.
  await stepmark.stop("SIGKILL");
  rmSync(join(stepmark.data, "exports"), { recursive: true });
  const { replaced } = await stepmark.json("restore", file);
  expect(await exported(stepmark)).toBe(before);
  expect(await stepmark.cli("export", "--project", "p", "--kept", "first")).toBe(kept);
  expect(await stepmark.json("check")).toMatchObject({ ok: true });
  expect(withSqlite(stepmark, (sqlite) => sqlite.pragma("journal_mode", { simple: true }))).toBe("wal");

  const elsewhere = new Installation();
  try {
    expect(await elsewhere.json("restore", replaced)).toMatchObject({ annotations: 7, replaced: null });
    expect(await exported(elsewhere)).toBe(after);
  } finally {
    await elsewhere.dispose();
  }
});

test("bad files, a busy folder and a full disk change nothing, and a damaged folder can be restored", async ({
  idle,
}) => {
  await idle.import("p", [{ problem: "Add one and one.", steps: ["It is two."] }]);
  const before = await exported(idle);
  const path = (name) => join(idle.folder, name);
  const live = join(idle.data, "stepmark.db");
  await idle.cli("backup", path("good.db"));
  const good = readFileSync(path("good.db"));
  const refusal = async (...args) => {
    const { code, stderr } = await idle.run(args);
    return code === 1 ? stderr : "It was not refused.";
  };

  writeFileSync(path("notes.txt"), "Not a database.");
  writeFileSync(path("cut.db"), good.subarray(0, good.length / 2));
  copyFileSync(path("good.db"), path("newer.db"));
  new Database(path("newer.db")).exec("pragma user_version = 9999").close();
  new Database(path("other.db")).exec("create table cats (name)").close();
  expect(await refusal("restore", path("absent.db"))).toContain("does not exist");
  expect(await refusal("restore", path("notes.txt"))).toContain("is not a Stepmark backup");
  expect(await refusal("restore", path("other.db"))).toContain("is not a Stepmark backup");
  expect(await refusal("restore", path("cut.db"))).toContain("is damaged");
  expect(await refusal("restore", path("newer.db"))).toContain("newer Stepmark");
  expect(await refusal("backup", path("notes.txt"))).toContain("exists and is not a Stepmark backup");
  expect(await refusal("backup", live)).toContain("exists and is not a Stepmark backup");

  // A command that is waiting for its input has the folder open.
  const importing = idle.spawn("import", "-", "--project", "p");
  await expect.poll(() => existsSync(join(idle.data, "uploads"))).toBe(true);
  expect(await refusal("restore", path("good.db"))).toContain("is in use");
  importing.kill("SIGKILL");
  await once(importing, "exit");

  const backUp = (data, limit) =>
    spawnSync(
      "sh",
      [
        "-c",
        `ulimit -f ${limit}; exec "$@"`,
        "sh",
        process.execPath,
        join(BUILD, "server/cli.js"),
        "backup",
        path("good.db"),
        "--data",
        data,
      ],
      { encoding: "utf8" },
    );
  expect(backUp(idle.data, 128)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("disk may be full"),
  });
  expect(backUp(path("mistyped"), "unlimited")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("was not replaced"),
  });
  expect(readFileSync(path("good.db")).equals(good)).toBe(true);
  expect(readdirSync(idle.folder).filter((name) => name.includes("partial"))).toEqual([]);
  expect(await exported(idle)).toBe(before);

  truncateSync(live, 20_000);
  expect(await refusal("check")).toContain("is damaged");
  const { replaced } = await idle.json("restore", path("good.db"));
  expect(statSync(join(replaced, "stepmark.db")).size).toBe(20_000);
  expect(await exported(idle)).toBe(before);

  withSqlite(idle, (sqlite) => sqlite.exec("update solutions set state = 'done'"));
  expect(await idle.run(["check"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Solution 1 of p: state is "done" and should be "queued".'),
  });
});

test("scheduled backups go on after the clock has been set back, and the newest are kept", async ({
  idle,
}) => {
  const folder = join(idle.folder, "elsewhere");
  mkdirSync(folder);
  const [early, tomorrow] = [
    join(folder, "scheduled-29990101T000000.000Z.db"),
    new Date(Date.now() + 86_400_000),
  ];
  writeFileSync(early, "");
  utimesSync(early, tomorrow, tomorrow);
  await idle.start({ STEPMARK_BACKUP_EVERY: "1h", STEPMARK_BACKUP_KEEP: "1", STEPMARK_BACKUP_DIR: folder });
  const taken = () => logLines(idle).flatMap(({ msg, file }) => (msg === "backed up" ? file : []));
  await expect.poll(taken).toHaveLength(1);
  expect(readdirSync(folder).map((name) => join(folder, name))).toEqual(taken());
});

test("scheduled backups keep the newest few, touch no other file, and hold up under submits", async ({
  idle,
}) => {
  const folder = join(idle.folder, "elsewhere");
  mkdirSync(folder);
  writeFileSync(join(folder, "mine.db"), "");
  writeFileSync(join(folder, "scheduled-20200101T000000.000Z.db.partial"), "left by a kill");
  await idle.start({ STEPMARK_BACKUP_EVERY: "1s", STEPMARK_BACKUP_KEEP: "2", STEPMARK_BACKUP_DIR: folder });
  const ada = await populate(idle, 700, 1);
  const taken = () => logLines(idle).filter(({ msg }) => msg === "backed up");
  const enough = taken().length + 3;
  await expect
    .poll(async () => (await label(ada, 1)) && taken().length, { intervals: [100], timeout: 60_000 })
    .toBeGreaterThanOrEqual(enough);
  await idle.stop();

  const newest = taken().slice(-2);
  expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([
    join(folder, "mine.db"),
    ...newest.map(({ file }) => file),
  ]);
  expect(newest[1].annotations).toBeGreaterThan(newest[0].annotations);
  await idle.cli("restore", newest[1].file);
  expect(await idle.export("p")).toHaveLength(newest[1].annotations);
  expect(await idle.json("check")).toMatchObject({ ok: true });
});
