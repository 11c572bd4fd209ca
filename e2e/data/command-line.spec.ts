import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "../support/fixtures.ts";

const solutions = (count, name = "task") =>
  Array.from({ length: count }, (_, index) => ({ problem: `${name} ${index}`, steps: ["one", "two"] }));

/** Counts rows as they are on disk, hidden or not. */
function count(stepmark, table) {
  const file = readdirSync(stepmark.data).find((name) => /\.(db|sqlite3?)$/.test(name));
  const db = new Database(join(stepmark.data, file));
  try {
    return db.prepare(`select count(*) from ${table}`).pluck().get();
  } finally {
    db.close();
  }
}

for (const signal of ["SIGKILL", "SIGINT"]) {
  test(`an import that gets ${signal} shows nothing, and leaves nothing after the next`, async ({ idle }) => {
    await idle.cli("project", "create", "p");
    const child = idle.spawn(
      "import",
      idle.file(solutions(signal === "SIGINT" ? 40_000 : 10_000)),
      "--project",
      "p",
    );
    const ended = once(child, "exit");
    await expect
      .poll(() => count(idle, "solutions"), { intervals: [10], timeout: 30_000 })
      .toBeGreaterThan(0);
    child.kill(signal);
    expect((await ended)[0]).not.toBe(0);
    expect(count(idle, "solutions") > 0, "only a killed process leaves rows").toBe(signal === "SIGKILL");
    expect(await idle.export("p", "--format", "stepmark")).toEqual([]);
    expect(await idle.import("p", solutions(2))).toMatchObject({ solutions: 2, duplicates: 0 });
    expect(["imports", "problems", "solutions", "samples"].map((table) => count(idle, table))).toEqual([
      1, 2, 2, 2,
    ]);
  });
}

test("two processes that import at once store what they share once", async ({ idle }) => {
  const both = await Promise.all([idle.import("p", solutions(1500)), idle.import("p", solutions(2000))]);
  expect([both[0].solutions + both[1].solutions, count(idle, "solutions")]).toEqual([2000, 2000]);
});

test("a dry run, or a refused file, leaves not even a project", async ({ idle }) => {
  expect(await idle.import("p", solutions(3), "--dry-run")).toMatchObject({ solutions: 3, dryRun: true });
  const refused = await idle.run(["import", "-", "--project", "p"], '{"problem": "a", "steps": []}\n');
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("Line 1, field steps")]);
  for (const table of ["projects", "imports", "solutions", "jobs", "audit_log"])
    expect(count(idle, table)).toBe(0);
  expect(readdirSync(join(idle.data, "uploads"))).toEqual([]);
});

test("a table on standard input is mapped, split, scored, listed and undone", async ({ idle }) => {
  const flags = [
    "--field",
    "problem=Frage",
    "--field",
    "solution=Text",
    "--field",
    "id=",
    "--split",
    "lines",
  ];
  const table = 'id,Frage,Text,orm_score\n7,Warum?,"a\nb\n\nc",2.5\n';
  const { stdout } = await idle.run(["import", "-", "--project", "p", "--scorer", "orm", ...flags], table);
  expect(stdout).toContain(
    "Imported 1 new solution and scores for 1 sample from standard input (a plain table).",
  );
  expect(await idle.export("p", "--format", "stepmark")).toMatchObject([
    { problem: "Warum?", steps: ["a", "b", "c"], scorers: [{ name: "orm", orm_score: 2.5 }] },
  ]);
  const [{ id }] = await idle.json("imports", "list", "--project", "p");
  expect(await idle.cli("imports", "undo", String(id), "--project", "p")).toContain("Undid the import");
  expect(count(idle, "solutions")).toBe(0);
});

test("an export is filtered, split and given a card, and is kept with it", async ({ idle }) => {
  const annotations = [{ labeler: "x", steps: [{ rating: -1 }], finish_reason: "found_error" }];
  await idle.import(
    "p",
    solutions(40).map((each, index) => ({ ...each, generation: index % 2, annotations })),
  );
  const [card, again] = [join(idle.folder, "card.md"), join(idle.folder, "again.md")];
  const flags = ["--training", "--generation", "1", "--annotator", "x", "--test-share", "0.5", "--seed", "3"];
  const train = await idle.export("p", ...flags, "--side", "train");
  const held = await idle.export("p", ...flags, "--side", "test", "--card", card, "--keep-as", "v1");
  expect(train.length * held.length).toBeGreaterThan(0);
  expect([...train, ...held].map((line) => line.generation)).toEqual(Array(20).fill(1));
  expect(readFileSync(card, "utf8")).toContain(`| Verdicts | ${held.length} |`);
  expect(await idle.export("p", "--kept", "v1", "--card", again)).toEqual(held);
  expect(readFileSync(again, "utf8")).toBe(readFileSync(card, "utf8"));
});
