// Records this release in fixtures/NAME: a small database, what is exported and answered from it, and the
// program's interface. Run by `npm run fixture [NAME]`. The default name is the version.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { nextStepScript } from "../../apps/server/src/labelling/candidates/testing/next-step-script.ts";
import { startScriptedServer } from "../../apps/server/src/runs/testing/scripted-server.ts";
import { Installation } from "../support/installation.ts";
import { describeInterface } from "./describe-interface.ts";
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
  "imported.processbench.jsonl": ["--project", "imported", "--format", "processbench"],
  "main.kept.jsonl": ["--project", "main", "--kept", "first"],
  "rubric.stepmark.jsonl": ["--project", "rubric", "--format", "stepmark"],
  "rubric.csv": ["--project", "rubric", "--format", "csv"],
  "paths.prm800k.jsonl": ["--project", "paths"],
  "paths.stepmark.jsonl": ["--project", "paths", "--format", "stepmark"],
};

/** What an admin asks for, to see what no export holds. The answers must not depend on the clock. */
const REQUESTS = [
  "/projects/main/solutions?q=Task 3",
  "/projects/main/solution-count?q=∎",
  "/projects/main/solution-count?standing=held",
  "/projects/main/review",
  "/projects/main/evaluations/first-error/solutions?disputedBy=prm",
];

/** The server fills the search index only once this many solutions are missing from it. */
const WORTH_INDEXING = 2000;

async function waitUntil(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries === 300) throw new Error(`Gave up waiting for ${condition}`);
    await sleep(200);
  }
}

/** Sums whose second step is wrong. */
function slips(count, name, more = (_n) => ({})) {
  return sums(count, name, (n) => ({
    steps: [`Then $${n} + 1 = ${n + 1}$.`, `Then $${n + 1} + 1 = ${n + 3}$.`, `So it is $${n + 4}$. ∎`],
    answer: String(n + 4),
    ...more(n),
  }));
}

/** The project "main": screening, gold, a correction, a pause, reviews, scores and a kept export. */
async function addFirstErrorProject(stepmark) {
  const gold = () => ({ gold: { first_error: [1], explanation: "The second step adds two." } });
  await stepmark.import(
    "main",
    slips(7, "Task", (n) => ({
      metadata: { subject: "Arithmetic", level: n },
      step_scores: [0.9, n / 10, 0.6],
    })),
    "--scorer",
    "prm",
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

  await stepmark.start();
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
  await tasksOf(hasty, 3, 2);
  await tasksOf(hasty, 2, 1);
  await tasksOf(paused, 1, 1);
  // A lease that stays open.
  await hasty.api("POST", "/projects/main/claim", { count: 1 });
  await admin.api("POST", "/projects/main/annotators/paused/actions", { action: "pause" });
  const { cases } = await reviewer.api("GET", "/projects/main/review");
  const { activeMs, ...labels } = verdict(1);
  await reviewer.api("PUT", `/projects/main/review/${cases[0].id}`, { action: "label", labels, activeMs });
  const asGold = { action: "label", labels, activeMs, asGold: true };
  await reviewer.api("PUT", `/projects/main/review/${cases[1].id}`, asGold);
  await stepmark.cli("export", "--project", "main", "--keep-as", "first");
}

/** The project "rubric", with every option of `every-step`. */
async function addEveryStepProject(stepmark) {
  const { api } = await stepmark.admin();
  await api("POST", "/projects", { name: "rubric", protocol: "every-step" });
  await api("PATCH", "/projects/rubric/settings", {
    auditShare: 0,
    "everyStep.rubric": ["validity"],
    "everyStep.issues": ["calculation", "logic"],
    "everyStep.severity": true,
    "everyStep.outcome": true,
  });
  await stepmark.import("rubric", slips(3, "Rated"));
  const [rater] = await stepmark.add("annotator", "rubric", "rater");
  const right = { rating: 1, rubric: { validity: true } };
  const wrong = { rating: -1, rubric: { validity: false }, issues: ["calculation"], severity: "major" };
  const { assignments } = await rater.api("POST", "/projects/rubric/claim", { count: 2 });
  for (const [index, { id }] of assignments.entries()) {
    await rater.api("PUT", `/assignments/${id}/annotation`, {
      steps: [right, wrong, index === 0 ? right : { ...wrong, unsure: true, comment: "It follows on." }],
      finishReason: "found_error",
      outcome: "incorrect",
      activeMs: 60_000,
    });
  }
}

/** The project "paths", under `branching`: one path of a scripted model's steps, and one written without it. */
async function addBranchingProject(stepmark) {
  const model = await startScriptedServer();
  try {
    model.script = nextStepScript();
    await stepmark.cli("model", "add", "m", "--url", model.url, "--model", "scripted");
    await stepmark.cli("project", "create", "paths", "--protocol", "branching");
    await stepmark.cli("project", "set", "paths", "auditShare=0", "model=m", "model.candidates=3");
    await stepmark.import(
      "paths",
      [1, 2, 3].map((n) => ({ problem: `Path ${n}: what is $3 + 4$?`, answer: "7" })),
    );
    const [builder] = await stepmark.add("annotator", "paths", "builder");
    const [first, second] = (await builder.api("POST", "/projects/paths/claim", { count: 2 })).assignments;
    const submit = ({ id }, steps) =>
      builder.api("PUT", `/assignments/${id}/annotation`, {
        steps,
        finishReason: "solution",
        activeMs: 90_000,
      });
    const [path, steps] = [[], []];
    while (path.length < 3) {
      const { texts } = await builder.api("POST", `/assignments/${first.id}/candidates`, { path });
      const ratings = { Right: 1, Idle: 0, Wrong: -1 };
      const alternatives = texts.map((text) => ({ text, rating: ratings[text.split(" ")[0]] }));
      const chosen = alternatives.findIndex(({ rating }) => rating === 1);
      steps.push({ rating: null, alternatives, chosen });
      path.push(texts[chosen]);
    }
    await submit(first, steps);
    await submit(second, [{ rating: null, written: "The answer is $7$." }]);
  } finally {
    model.close();
  }
}

/** The project "imported", whose labels come from files. */
async function addImportedProject(stepmark) {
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
}

/** Leaves the server running, and gives its answers to REQUESTS. */
async function populate(stepmark) {
  // Enough solutions to have those of "main" indexed. They are deleted again, to keep the fixture small.
  const filler = Array.from({ length: WORTH_INDEXING }, (_, n) => ({ problem: `${n}`, steps: ["-"] }));
  await stepmark.import("filler", filler);
  await addFirstErrorProject(stepmark);
  const indexed = "select 1 from jobs where kind = 'indexing' and state = 'done'";
  await waitUntil(() => withSqlite(stepmark, (sqlite) => sqlite.prepare(indexed).get()));
  await stepmark.cli("project", "delete", "filler", "--confirm", "filler");
  await addEveryStepProject(stepmark);
  await addBranchingProject(stepmark);
  await addImportedProject(stepmark);

  const { api } = await stepmark.admin();
  for (const report of ["quality", "loop", "evaluations/first-error"])
    await waitUntil(async () => !(await api("GET", `/projects/main/${report}`)).refreshing);
  const answers = {};
  for (const path of REQUESTS) answers[path] = await api("GET", path);
  return answers;
}

function dump(sqlite) {
  const schema = sqlite.prepare("select type, name, sql from sqlite_schema where sql is not null").all();
  const tables = schema.filter(({ type }) => type === "table");
  const rowsOf = ({ name }) => {
    const values = sqlite.pragma(`table_info("${name}")`).map((column) => `quote("${column.name}")`);
    const rows = sqlite
      .prepare(`select ${values.join(" || ',' || ")} from "${name}"`)
      .pluck()
      .all();
    return rows.map((row) => `INSERT INTO "${name}" VALUES(${row});`);
  };
  // The search index is a virtual table, which creates the shadow tables that hold its content.
  const statementsFor = (table) => {
    const [{ type }] = sqlite.pragma(`table_list("${table.name}")`);
    if (type === "virtual") return [`${table.sql};`];
    return [type === "shadow" ? `DELETE FROM "${table.name}";` : `${table.sql};`, ...rowsOf(table)];
  };
  const counters = tables.find(({ name }) => name === "sqlite_sequence");
  return [
    NOTICE,
    "PRAGMA foreign_keys = OFF;",
    "BEGIN;",
    `PRAGMA user_version = ${sqlite.pragma("user_version", { simple: true })};`,
    ...tables.filter(({ name }) => !name.startsWith("sqlite_")).flatMap(statementsFor),
    "DELETE FROM sqlite_sequence;",
    ...rowsOf(counters),
    ...schema.filter(({ type }) => type !== "table").map(({ sql }) => `${sql};`),
    "COMMIT;\n",
  ].join("\n");
}

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const out = join("e2e/operations/fixtures", process.argv[2] ?? version);
if (existsSync(out))
  throw new Error(`${out} exists, and a release's fixture never changes. Give another name.`);
const stepmark = new Installation();
try {
  const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
  const files = {
    "answers.json": json(await populate(stepmark)),
    "interface.txt": await describeInterface(stepmark),
    "exports.json": json(EXPORTS),
  };
  await stepmark.stop();
  await stepmark.cli("check");
  files["stepmark.sql"] = withSqlite(stepmark, dump);
  for (const [name, flags] of Object.entries(EXPORTS)) files[name] = await stepmark.cli("export", ...flags);
  mkdirSync(out, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(out, name), text);
  cpSync(join(stepmark.data, "exports"), join(out, "data/exports"), { recursive: true });
  console.log(`Wrote ${out}`);
} finally {
  await stepmark.dispose();
}
