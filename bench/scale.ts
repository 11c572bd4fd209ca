/** Measures Stepmark on a seeded project against its floors. Usage: npm run bench -- [SOLUTIONS] */
import { createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes, formatNumber, type Job, median } from "@stepmark/core";
import { type Client, client } from "./lib/client.ts";
import { CLI, command, measureProgram, memoryOf, startProgram, startServer } from "./lib/program.ts";
import { drive, type Load } from "./scale/load.ts";
import { makeFile } from "./scale/make-file.ts";
import { CLIENTS, queue, type Running, staffAndServe } from "./scale/project.ts";

const size = Number(process.argv[2] ?? 100_000);
const FLOORS = "bench/scale/floors.js";
const folder = mkdtempSync(join(tmpdir(), "stepmark-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const data = join(folder, "data");

function row(what: string, measured: string, against: string, target: string, met: boolean): void {
  console.log(`| ${what} | ${measured} | ${against} | ${target} | ${met ? "met" : "MISSED"} |`);
  if (!met) process.exitCode = 1;
}
const times = ({ claim, submit }: Load): string => `${claim.toFixed(0)} and ${submit.toFixed(0)} ms`;
const upTo =
  (count: number) =>
  (tasks: number): boolean =>
    tasks < count;

async function files(): Promise<string> {
  const file = makeFile(join(folder, "labelled.jsonl"), "Problem", size);
  const [floorDb, out] = [join(folder, "floor.db"), join(folder, "out.jsonl")];
  console.log(
    `${formatNumber(size)} solutions, ${formatBytes(statSync(file).size)}. ${cpus().length} cores (${cpus()[0]?.model}), ${formatBytes(totalmem())}, Node ${process.versions.node}.\n`,
  );
  console.log("| what | measured | against | target | |\n|---|---|---|---|---|");
  for (const [job, limit, args] of [
    ["import", 4, [file]],
    ["export", 3, ["--out", out]],
  ] as const) {
    const floor = await measureProgram(FLOORS, job, floorDb, job === "import" ? file : out);
    const { seconds, peakMb } = await measureProgram(CLI, job, ...args, "--project", "p", "--data", data);
    row(
      `Time to ${job}`,
      `${seconds.toFixed(1)} s, ${(seconds / floor.seconds).toFixed(1)} times the floor`,
      `${floor.seconds.toFixed(1)} s`,
      `${limit} times`,
      seconds <= limit * floor.seconds,
    );
    row(`Memory of the ${job} command`, `${peakMb.toFixed(0)} MB`, "", "400 MB", peakMb < 400);
  }
  for (const path of [floorDb, out]) rmSync(path);
  return file;
}

async function startUp(): Promise<void> {
  const start = performance.now();
  const server = await startServer(data);
  await (await fetch(server.url)).text();
  const ms = performance.now() - start;
  row("Start to first page", `${ms.toFixed(0)} ms`, "", "1 s", ms < 1000);
  await sleep(3000);
  const idleMb = memoryOf(server.child, "VmRSS");
  row("Memory of the idle server", `${idleMb.toFixed(0)} MB`, "", "150 MB", idleMb < 150);
  await server.stop();
}

/** The same 1,000 tasks warm every server up, and the next 1,000 are measured. */
async function measured(clients: Client[], timed = clients): Promise<Load> {
  await drive(clients, upTo(1000));
  return drive(clients, upTo(1000), timed);
}

async function baselines(): Promise<{ floor: Load; small: Load }> {
  const bare = await startProgram(FLOORS, "serve", join(folder, "bare.db"));
  const bareClients = Array.from({ length: CLIENTS }, () => client(bare.url, ""));
  await drive(bareClients, upTo(1000));
  const floor = await drive(bareClients, upTo(5000));
  await bare.stop();
  const smallData = mkdtempSync(join(folder, "small-"));
  await queue(smallData, "Small", 1000);
  const { server, clients } = await staffAndServe(smallData);
  const small = await measured(clients);
  await server.stop();
  return { floor, small };
}

async function duringJobs({ server, admin, adminToken, clients }: Running): Promise<void> {
  const upload = await fetch(`${server.url}/api/v1/projects/p/uploads`, {
    method: "POST",
    headers: { authorization: `Bearer ${adminToken}`, "content-type": "application/octet-stream" },
    body: Readable.toWeb(createReadStream(makeFile(join(folder, "more.jsonl"), "More", 10_000))),
    duplex: "half",
  });
  const uploaded = (await upload.json()) as { upload: string };
  const jobs: Record<string, () => Promise<Job | undefined>> = {
    import: () => admin("POST", "~/imports", { upload: uploaded.upload }),
    export: () => admin("POST", "~/exports", {}),
    statistics: () =>
      admin("GET", "~/quality").then(async () => (await admin<Job[]>("GET", "~/jobs?kind=report"))[0]),
  };
  for (const [name, start] of Object.entries(jobs)) {
    const id = (await start())?.id;
    let job: Job | undefined;
    const ended = (async () => {
      while (!job || job.state === "running") job = await admin<Job>("GET", `/jobs/${id}?wait=60`);
      if (job.state !== "done") throw new Error(`The ${name} job failed: ${job.error?.message}`);
    })();
    const load = await drive(clients, (tasks) => (job?.state ?? "running") === "running" && tasks < 5000);
    await ended;
    row(
      `p95 of claim and submit during ${name}`,
      times(load),
      `${formatNumber(load.tasks)} tasks`,
      "100 ms",
      Math.max(load.claim, load.submit) < 100,
    );
  }
  const peakMb = memoryOf(server.child, "VmHWM");
  row("Peak memory of the server, through those jobs", `${peakMb.toFixed(0)} MB`, "", "400 MB", peakMb < 400);
}

async function pages({ admin }: Running): Promise<void> {
  const paths = [
    "/projects",
    "~/progress",
    "~/alerts",
    "~/quality",
    "~/annotators/client-0",
    "~/gold",
    "~/gold-summary",
    "~/gold/random",
    "~/review",
    "~/people",
    "~/audit-log",
    "~/trends",
    "~/time?from=2020-01-01&to=2100-01-01",
    "~/imports",
    "~/scorers",
    "~/loop",
    "~/solutions",
    "~/solutions?q=no+such+text",
    "~/solutions?state=review",
    "~/solutions?annotator=client-3",
    "~/solutions/1",
  ];
  const results: [string, number][] = [];
  for (const path of paths) {
    const timings: number[] = [];
    for (let round = 0; round < 3; round++) {
      const start = performance.now();
      await admin("GET", path);
      timings.push(performance.now() - start);
    }
    results.push([path.replace("~", ""), median(timings)]);
  }
  results.sort(([, a], [, b]) => b - a);
  const slowest = results.slice(0, 3).map(([path, ms]) => `${path} ${ms.toFixed(0)} ms`);
  row(
    `Slowest of ${paths.length} admin requests`,
    slowest.join(", "),
    "",
    "300 ms",
    results.every(([, ms]) => ms < 300),
  );
}

const file = await files();
await startUp();
const { floor, small } = await baselines();
const likeSmall = (what: string, load: Load): void =>
  row(
    `p95 of claim and submit, ${what}`,
    times(load),
    `${times(small)} at 1,000`,
    "1.5 times",
    load.claim <= 1.5 * small.claim && load.submit <= 1.5 * small.submit,
  );

// All is labelled but the last 1,000.
await queue(data, "Last", 1000);
const running = await staffAndServe(data);
const { clients } = running;
likeSmall("queue nearly finished", await measured(clients));

await command(data, "import", file, "--project", "p", "--without-labels");
rmSync(file);
const full = await drive(clients, upTo(5000));
const share = full.tasksPerSecond / floor.tasksPerSecond;
row(
  `Claim and submit, ${CLIENTS} clients`,
  `${full.tasksPerSecond.toFixed(0)} tasks/s, ${share.toFixed(2)} of the floor`,
  `${floor.tasksPerSecond.toFixed(0)} tasks/s`,
  "a third",
  share >= 1 / 3,
);
likeSmall("all queued", full);

const veteran = clients.slice(0, 1);
await drive(veteran, upTo(Math.min(10_000, size / 4)));
likeSmall(
  `for someone with ${formatNumber(Math.min(10_000, size / 4))} annotations`,
  await drive(clients, upTo(4000), veteran),
);
await duringJobs(running);
await pages(running);
await running.server.stop();
