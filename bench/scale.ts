/** Measures Stepmark on a seeded project against its floors. Usage: npm run bench -- [SOLUTIONS] */
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes, formatNumber, median } from "@stepmark/core";
import { DATABASE_FILE } from "@stepmark/db";
import { type Client, client } from "./lib/client.ts";
import { CLI, measureProgram, memoryOf, startProgram, startServer } from "./lib/program.ts";
import { measureJobs } from "./scale/jobs.ts";
import { describeTimes, drive, type Load } from "./scale/load.ts";
import { makeFile } from "./scale/make-file.ts";
import { measurePages, measureTimeReport } from "./scale/pages.ts";
import { CLIENTS, queue, serveTo, staffAndServe } from "./scale/project.ts";
import { atTargetSize, memoryRow, row, size } from "./scale/results.ts";
import { measureScoredPages } from "./scale/scores.ts";
import { indexed, indexingBegun } from "./scale/search-index.ts";
import { measureWeightedExport, switchToWeighted } from "./scale/weighted.ts";

const FLOORS = "bench/scale/floors.js";
const folder = mkdtempSync(join(tmpdir(), "stepmark-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const data = join(folder, "data");
const inProject = ["--project", "p", "--data", data];

const upTo =
  (count: number) =>
  (tasks: number): boolean =>
    tasks < count;

async function importAndExport(file: string): Promise<void> {
  const [floorDb, out] = [join(folder, "floor.db"), join(folder, "out.jsonl")];
  for (const [job, limit, args] of [
    ["import", 5, [file]],
    ["export", 3, ["--out", out]],
  ] as const) {
    const floor = await measureProgram(FLOORS, job, floorDb, job === "import" ? file : out);
    rmSync(out, { force: true });
    const { seconds, peakMb } = await measureProgram(CLI, job, ...args, ...inProject);
    row(
      `Time to ${job}`,
      `${seconds.toFixed(1)} s, ${(seconds / floor.seconds).toFixed(1)} times the floor`,
      `${floor.seconds.toFixed(1)} s`,
      atTargetSize(`${limit} times`, seconds <= limit * floor.seconds),
    );
    memoryRow(`Memory of the ${job} command`, peakMb, 400);
  }
  const training = await measureProgram(
    CLI,
    "export",
    "--format",
    "trl",
    "--training",
    "--out",
    out,
    ...inProject,
  );
  memoryRow("Memory of a training export", training.peakMb, 400);
  const dataset = join(folder, "dataset");
  const split = ["--format", "stepmark", "--test-share", "0.1"];
  const { seconds, peakMb } = await measureProgram(
    CLI,
    "export",
    "--dataset",
    dataset,
    ...split,
    ...inProject,
  );
  memoryRow(`Memory of a split stepmark dataset, written in ${seconds.toFixed(0)} s`, peakMb, 400);
  for (const path of [floorDb, out, dataset]) rmSync(path, { recursive: true });
}

async function fillIndex(): Promise<void> {
  const bytes = (): number => statSync(join(data, DATABASE_FILE)).size;
  const before = bytes();
  const server = await startServer(data);
  await indexingBegun(data);
  const start = performance.now();
  await indexed(data);
  const seconds = (performance.now() - start) / 1000;
  await server.stop();
  row(
    "Filling the search index",
    `${seconds.toFixed(0)} s, ${formatBytes(bytes() - before)}`,
    `a database of ${formatBytes(before)}`,
  );
}

async function startUp(): Promise<void> {
  // Node loads its own `fetch` on first use, which is no part of the server's start.
  await fetch("data:,");
  const [times, bare]: [number[], number[]] = [[], []];
  for (let round = 0; round < 5; round++) {
    bare.push((await measureProgram("--eval", "0")).seconds * 1000);
    const start = performance.now();
    const server = await startServer(data);
    await (await fetch(server.url)).text();
    times.push(performance.now() - start);
    if (round === 0) {
      await sleep(3000);
      memoryRow("Memory of the idle server", memoryOf(server.child, "VmRSS"), 150);
    }
    await server.stop();
  }
  const [ms, slowest] = [median(times), Math.max(...times)];
  row(
    "Start to first page",
    `${ms.toFixed(0)} ms, and ${slowest.toFixed(0)} ms for the slowest of five`,
    `${median(bare).toFixed(0)} ms for Node alone`,
    { text: "1 s", met: ms < 1000 },
  );
}

/** The same 1,000 tasks warm every server up, and the next 1,000 are measured. */
async function measured(clients: Client[]): Promise<Load> {
  await drive(clients, upTo(1000));
  return drive(clients, upTo(1000));
}

/** The floor and Stepmark take turns, since a shared machine's speed drifts. Gives the middle of three rounds. */
async function besideFloor(clients: Client[]): Promise<{ floor: Load; full: Load; share: number }> {
  const bare = await startProgram(FLOORS, "serve", join(folder, "bare.db"));
  const bareClients = Array.from({ length: CLIENTS }, () => client(bare.url, ""));
  for (const each of [bareClients, clients]) await drive(each, upTo(1000));
  const rounds = [];
  const going = upTo(Math.min(5000, size / 10));
  for (let round = 0; round < 3; round++) {
    const [floor, full] = [await drive(bareClients, going), await drive(clients, going)];
    rounds.push({ floor, full, share: full.tasksPerSecond / floor.tasksPerSecond });
  }
  await bare.stop();
  rounds.sort((a, b) => a.share - b.share);
  row("Share of the floor in each round", rounds.map(({ share }) => share.toFixed(2)).join(", "), "");
  return rounds[1] as (typeof rounds)[number];
}

async function throughput(clients: Client[], consensus: string): Promise<void> {
  const { floor, full, share } = await besideFloor(clients);
  row(
    `Claim and submit, ${CLIENTS} clients, ${consensus} consensus`,
    `${full.tasksPerSecond.toFixed(0)} tasks/s, ${share.toFixed(2)} of the floor, with a p95 of ${describeTimes(full)}`,
    `${floor.tasksPerSecond.toFixed(0)} tasks/s`,
    atTargetSize("0.4", share >= 0.4),
  );
}

async function smallLoad(): Promise<Load> {
  const smallData = mkdtempSync(join(folder, "small-"));
  await queue(smallData, "Small", 1000);
  const { server, clients } = await staffAndServe(smallData);
  const small = await measured(clients);
  await server.stop();
  return small;
}

/**
 * Takes turns with a project of 1,000, since the machine's speed drifts. The middle of three rounds counts, since a
 * round takes seconds, and one slow sync moves its p95 by a third.
 */
async function likeSmall(what: string, measure: (round: number) => Promise<Load>): Promise<void> {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const [small, load] = [await smallLoad(), await measure(round)];
    rounds.push({ small, load, times: Math.max(load.claim / small.claim, load.submit / small.submit) });
  }
  rounds.sort((a, b) => a.times - b.times);
  const { small, load, times } = rounds[1] as (typeof rounds)[number];
  row(
    `p95 of claim and submit, ${what}`,
    `${describeTimes(load)}; the rounds were ${rounds.map((each) => each.times.toFixed(2)).join(", ")} times`,
    `${describeTimes(small)} at 1,000`,
    { text: "1.5 times", met: times <= 1.5 },
  );
}

const file = makeFile(join(folder, "labelled.jsonl"), "Problem", size);
console.log(
  `${formatNumber(size)} solutions, ${formatBytes(statSync(file).size)}. ${cpus().length} cores (${cpus()[0]?.model}), ${formatBytes(totalmem())}, Node ${process.versions.node}.\n`,
);
console.log("| what | measured | against | target |\n|---|---|---|---|");
await importAndExport(file);
if (size >= 2000) await fillIndex();
await startUp();

const running = await staffAndServe(data);
const { clients } = running;
await likeSmall("queue nearly finished", async (round) => {
  // All is labelled but these.
  await queue(data, `Last ${round}`, 1000);
  await indexed(data);
  return measured(clients);
});

const requeue = await measureProgram(CLI, "import", file, "--without-labels", ...inProject);
memoryRow("Memory of an import that queues all that is stored", requeue.peakMb, 400);
rmSync(file);
await throughput(clients, "majority");
await likeSmall("all queued", () => drive(clients, upTo(1000)));

const [veteran, experience] = [clients.slice(0, 1), Math.min(10_000, size / 4)];
await drive(veteran, upTo(experience));
await likeSmall(`for someone with ${formatNumber(experience)} annotations`, () =>
  drive(clients, upTo(Math.min(4000, size / 25)), veteran),
);
await measureJobs(data, running);
await measurePages(running.admin);
await measureTimeReport(data, running.admin);
await measureScoredPages(data, running);
await running.server.stop();

// A new server, so that its peak memory is that of the weights alone.
const weighted = await serveTo(data, running);
await switchToWeighted(weighted);
await throughput(weighted.clients, "weighted");
await weighted.server.stop();
await measureWeightedExport(data);
