/**
 * The longest that a submit waits during each of an admin's large actions.
 * Usage: npx tsx bench/admin-actions.ts [SOLUTIONS] [FOLDER]. With a folder, the project is built once, kept there, and copied.
 */
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type Claim, formatNumber, type Job } from "@stepmark/core";
import { closeDatabase, openDatabase } from "@stepmark/db";
import { hasPendingChanges } from "../apps/server/src/queue/apply-changes.ts";
import { type Client, client, submissionFor } from "./lib/client.ts";
import { addPeople, command, startServer } from "./lib/program.ts";
import { makeFile } from "./scale/make-file.ts";
import { row, size } from "./scale/results.ts";
import { indexed } from "./scale/search-index.ts";

process.env.STEPMARK_LOG_LEVEL = "warn";
const TARGET_MS = 150;
const folder = mkdtempSync(join(tmpdir(), "stepmark-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const data = join(folder, "data");

/** Every solution is queued and has one label of the two that it needs, or two: nine in ten of those agree. */
async function build(into: string): Promise<void> {
  const file = join(folder, "labelled.jsonl");
  const labelled = (labeler: string, firstError: number): object => {
    const { steps, finishReason } = submissionFor(firstError, 12);
    return { labeler, steps, finish_reason: finishReason };
  };
  const lines = Array.from({ length: size }, (_, n) => ({
    problem: `Problem ${n}`,
    steps: Array.from({ length: 12 }, (_, step) => `Step ${step} of ${n}. ${"x".repeat(100)}`),
    placement: "queue",
    annotations: [labelled("first", 2), ...(n % 5 === 0 ? [] : [labelled("second", n % 10 === 1 ? 3 : 2)])],
  }));
  writeFileSync(file, lines.map((line) => JSON.stringify(line)).join("\n"));
  await command(into, "project", "create", "p");
  await command(into, "project", "set", "p", "overlap=2", "gold.share=0");
  await addPeople(into, "annotator", ["leaver", "stayer"]);
  await command(into, "import", file, "--project", "p");
  await command(into, "import", makeFile(file, "Other", 20_000), "--project", "other", "--without-labels");
  const server = await startServer(into);
  await indexed(into);
  await server.stop();
}

/** Makes imported annotations a person's own, which is far quicker than labelling so many. */
function giveWorkTo(name: string, count: number): void {
  const db = openDatabase(data);
  db.$client
    .prepare(
      `update annotations set user_id = (select id from users where name = ?)
       where id in (select id from annotations where labeler = 'first' limit ?)`,
    )
    .run(name, count);
  closeDatabase(db);
}

const kept = process.argv[3];
if (!kept) await build(data);
else {
  if (!existsSync(kept)) await build(kept);
  cpSync(kept, data, { recursive: true });
}
const [adminToken = ""] = await addPeople(data, "admin", ["admin"]);
giveWorkTo("stayer", size / 10);
const server = await startServer(data);
const admin = client(server.url, adminToken);
// The timed annotator works in a second project, so that they still have tasks when all of the first is withdrawn.
const { people } = await admin<{ people: { token: string }[] }>("POST", "/projects/other/people", {
  names: ["timed"],
  withToken: true,
});
const annotator: Client = client(server.url, people[0]?.token ?? "");

/** Gives the longer of the claim's wait and the submit's. */
async function labelOne(): Promise<number> {
  const asked = performance.now();
  const [task] = (await annotator<Claim>("POST", "/projects/other/claim", { count: 1 })).assignments;
  const claimed = performance.now();
  if (!task) throw new Error("The timed annotator got no work.");
  await annotator("PUT", `/assignments/${task.id}/annotation`, submissionFor(2, task.steps.length));
  return Math.max(claimed - asked, performance.now() - claimed);
}

/** A route waits only so long for the changes that it asked for. */
async function changesApplied(): Promise<void> {
  const db = openDatabase(data);
  while (hasPendingChanges(db)) await sleep(100);
  closeDatabase(db);
}

async function measure(name: string, action: () => Promise<unknown>, pauseMs = 30): Promise<void> {
  let [going, longest, tasks] = [true, 0, 0];
  const start = performance.now();
  const acting = action()
    .then(changesApplied)
    .finally(() => {
      going = false;
    });
  for (; going; await sleep(pauseMs), tasks++) longest = Math.max(longest, await labelOne());
  await acting;
  const took = `${((performance.now() - start) / 1000).toFixed(1)} s, ${formatNumber(tasks)} tasks`;
  row(name, `${longest.toFixed(0)} ms`, took, { text: `${TARGET_MS} ms`, met: longest <= TARGET_MS });
}

async function upload(bytes: Buffer): Promise<string> {
  const response = await fetch(`${server.url}/api/v1/projects/p/uploads`, {
    method: "POST",
    headers: { authorization: `Bearer ${adminToken}`, "content-type": "application/octet-stream" },
    body: new Uint8Array(bytes),
  });
  return ((await response.json()) as { upload: string }).upload;
}

async function resultOf<Result>(path: string, body?: object): Promise<Result> {
  let job = await admin<Job<Result>>("POST", path, body);
  while (job.state === "running") job = await admin("GET", `/jobs/${job.id}?wait=60`);
  if (job.error) throw new Error(job.error.message);
  return job.result as Result;
}

const bulk = (action: string) => () => admin("POST", "~/solution-changes", { action, filter: {} });
const longSteps = Array.from({ length: 5000 }, (_, step) => `Step ${step}: $x^2$. ${"word ".repeat(60)}`);
const longRecords = Array.from({ length: 60 }, (_, n) => ({
  problem: `Long ${n}`,
  solution: longSteps.join("\n\n"),
}));
const previewed = await upload(gzipSync(JSON.stringify(longRecords)));

for (let task = 0; task < 200; task++) await labelOne();
console.log(
  `${formatNumber(size)} solutions.\n\n| action | longest claim or submit | over | target |\n|---|---|---|---|`,
);
await measure("None", () => sleep(5000));
await measure("Removing a person", () => admin("DELETE", "~/people/leaver"));
for (const [name, action] of [
  ["Pausing someone who labelled a tenth of them", "pause"],
  ["Releasing their work", "release"],
] as const)
  await measure(name, () => admin("POST", "~/annotators/stayer/actions", { action }));
await admin("POST", "~/annotators/stayer/actions", { action: "reinstate" });
await measure("Promoting 1,000 to gold", () =>
  admin("POST", "~/gold-promotions", { use: "gold", from: "finished", count: 1000, minVotes: 2 }),
);
await measure("Inviting 1,000 people", () =>
  admin("POST", "~/people", {
    names: Array.from({ length: 1000 }, (_, n) => `invited-${n}`),
    withToken: true,
  }),
);
await measure("Previewing a file of long solutions", () =>
  admin("POST", "~/imports/preview", { upload: previewed }),
);
await measure("Changing the overlap", () => admin("PATCH", "~/settings", { overlap: 3 }));
await measure("Relabelling all", bulk("relabel"));
await measure("Withdrawing all", bulk("withdraw"));
// A job takes longer batches once nobody else has written for a second.
await measure("Queueing all, with a task every 1.2 s", bulk("queue"), 1200);
const more = await upload(readFileSync(makeFile(join(folder, "more.jsonl"), "More", size / 2)));
let imported = 0;
await measure(
  "Importing half as many again, with a task every 1.2 s",
  async () => {
    imported = (await resultOf<{ id: number }>("~/imports", { upload: more })).id;
  },
  1200,
);
await measure("Undoing that import", () => resultOf(`~/imports/${imported}/undo`));
await server.stop();
