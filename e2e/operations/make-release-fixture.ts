// Stores a small database of this release, with its exports, in fixtures/VERSION. Run by `npm run fixture`.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Installation } from "../support/installation.ts";
import { label, sums, verdict, withSqlite } from "./scene.ts";

const NOTICE = "-- Made-up problems, model-labelled. The accounts stand for nobody.";

const EXPORTS = {
  "main.prm800k.jsonl": ["--project", "main"],
  "main.stepmark.jsonl": ["--project", "main", "--format", "stepmark"],
  "main.csv": ["--project", "main", "--format", "csv"],
  "main.training.prm800k.jsonl": ["--project", "main", "--training", "--force"],
  "main.training.trl.jsonl": ["--project", "main", "--format", "trl", "--training", "--force"],
  "imported.prm800k.jsonl": ["--project", "imported"],
  "imported.stepmark.jsonl": ["--project", "imported", "--format", "stepmark"],
};

/** Sums whose second step is wrong. */
function slips(count, name, more = (_n) => ({})) {
  return sums(count, name, (n) => ({
    steps: [`Then $${n} + 1 = ${n + 1}$.`, `Then $${n + 1} + 1 = ${n + 3}$.`, `So it is $${n + 4}$. ∎`],
    answer: String(n + 4),
    ...more(n),
  }));
}

async function populate(stepmark) {
  await stepmark.start();
  const gold = () => ({ gold: { first_error: [1], explanation: "The second step adds two." } });
  await stepmark.import(
    "main",
    slips(6, "Task", (n) => ({ metadata: { subject: "Arithmetic", level: n } })),
  );
  await stepmark.import("main", slips(2, "Exam", gold), "--as", "screening");
  await stepmark.import("main", slips(3, "Check", gold), "--as", "gold");
  const scored = slips(3, "Pooled", (n) => ({ step_scores: [0.9, n / 10, 0.5] }));
  await stepmark.import("main", scored, "--as", "pool", "--scorer", "prm");
  await stepmark.cli(
    "project",
    "set",
    "main",
    "overlap=2",
    "maxOverlap=2",
    "auditShare=0",
    "screening.questions=2",
    "gold.share=0.5",
  );

  const admin = await stepmark.admin();
  const [steady, hasty, paused, failing] = await stepmark.add(
    "annotator",
    "main",
    "steady",
    "hasty",
    "paused",
    "failing",
  );
  const [reviewer] = await stepmark.add("reviewer", "main", "reviewer");
  await label(failing, 2, () => -1, "main");
  // Everyone else passes the exam first.
  for (const person of [steady, hasty, paused]) await label(person, 2, () => 1, "main");

  const done = await label(steady, 20, () => 1, "main");
  const corrected = done.find(({ problem }) => problem.startsWith("Task"));
  await steady.api("PUT", `/assignments/${corrected.id}/annotation`, {
    ...verdict(1, 75_000),
    steps: [{ rating: 0 }, { rating: -1 }],
  });
  const tasksOf = async (person, count, firstError) => {
    for (let left = count; left > 0; ) {
      const [{ problem }] = await label(
        person,
        1,
        ({ problem }) => (problem.startsWith("Task") ? firstError : 1),
        "main",
      );
      if (problem.startsWith("Task")) left--;
    }
  };
  await tasksOf(hasty, 2, 2);
  await tasksOf(hasty, 2, 1);
  await tasksOf(paused, 1, 1);
  // A lease that stays open.
  await hasty.api("POST", "/projects/main/claim", { count: 1 });
  await admin.api("POST", "/projects/main/annotators/paused/actions", { action: "pause" });
  const { cases } = await reviewer.api("GET", "/projects/main/review");
  const { activeMs, ...labels } = verdict(1);
  await reviewer.api("PUT", `/projects/main/review/${cases[0].id}`, { action: "label", labels, activeMs });
  await stepmark.stop();

  const work = (await stepmark.export("main")).filter((record) => record.question.problem.startsWith("Task"));
  await stepmark.import(
    "imported",
    work.slice(0, 3).map((record) => ({ ...record, unknown_key: "kept" })),
  );
  await stepmark.import(
    "imported",
    slips(2, "Judged").map(({ id, problem, steps }) => ({
      id,
      generator: "none",
      problem,
      steps,
      final_answer_correct: false,
      label: 1,
    })),
  );
  await stepmark.cli("check");
}

function dump(sqlite) {
  // The search index makes its own tables, and is empty in a project this small.
  const schema = sqlite
    .prepare(
      `select type, name, sql from sqlite_schema
       where sql is not null and name not in (select name from pragma_table_list where type = 'shadow')`,
    )
    .all();
  const tables = schema.filter(({ type }) => type === "table");
  const rowsOf = ({ name }) => {
    const values = sqlite.pragma(`table_info("${name}")`).map((column) => `quote("${column.name}")`);
    const rows = sqlite
      .prepare(`select ${values.join(" || ',' || ")} from "${name}"`)
      .pluck()
      .all();
    return rows.map((row) => `INSERT INTO "${name}" VALUES(${row});`);
  };
  const counters = tables.find(({ name }) => name === "sqlite_sequence");
  return [
    NOTICE,
    "PRAGMA foreign_keys = OFF;",
    "BEGIN;",
    `PRAGMA user_version = ${sqlite.pragma("user_version", { simple: true })};`,
    ...tables
      .filter(({ name }) => !name.startsWith("sqlite_"))
      .flatMap((table) => [`${table.sql};`, ...rowsOf(table)]),
    "DELETE FROM sqlite_sequence;",
    ...rowsOf(counters),
    ...schema.filter(({ type }) => type !== "table").map(({ sql }) => `${sql};`),
    "COMMIT;\n",
  ].join("\n");
}

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const out = join("e2e/operations/fixtures", version);
const stepmark = new Installation();
try {
  await populate(stepmark);
  const files = {
    "stepmark.sql": withSqlite(stepmark, dump),
    "exports.json": `${JSON.stringify(EXPORTS, null, 2)}\n`,
  };
  for (const [name, flags] of Object.entries(EXPORTS)) files[name] = await stepmark.cli("export", ...flags);
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(out, name), text);
  console.log(`Wrote ${out}`);
} finally {
  await stepmark.dispose();
}
