/**
 * A simulated crowd labels Omni-MATH through the real API, and the training export is compared with the
 * published labels. Usage: npx tsx bench/crowd.ts PATH/TO/processbench-omnimath.json [RUNS]
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Claim,
  formatPercent,
  type Progress,
  type QualityReport,
  type Random,
  seededRandom,
  shuffled,
  wilson,
} from "@stepmark/core";
import { type Client, client, submissionFor } from "./lib/client.ts";
import { addPeople, command, startServer } from "./lib/program.ts";

interface Published {
  problem: string;
  steps: string[];
  label: number;
}

/** The chance of giving the published verdict, in screening and afterwards. Null answers at random. */
const CROWD: { name: string; exam: number | null; work: number | null }[] = [
  ...[1, 2, 3, 4, 5, 6].map((n) => ({ name: `good-${n}`, exam: 0.9, work: 0.9 })),
  ...[1, 2].map((n) => ({ name: `fair-${n}`, exam: 0.75, work: 0.75 })),
  { name: "random", exam: null, work: null },
  { name: "turns-random", exam: 0.9, work: null },
];

const SETUPS = [
  {
    name: "Quality control off",
    gold: false,
    settings: ["auditShare=0", "secondLook=false", "agreement.annotator=0"],
  },
  { name: "Defaults", gold: true, settings: [] },
  { name: "Overlap 2", gold: true, settings: ["overlap=2"] },
];
const [SCREENING, GOLD] = [60, 100];
const MOST_WRONG_AT_OVERLAP_2 = 0.03;

const [path, runs = "10"] = process.argv.slice(2);
if (!path) throw new Error("Give the path of processbench-omnimath.json.");
const published: Published[] = JSON.parse(readFileSync(path, "utf8"));
const keyOf = (problem: string, steps: string[]): string => JSON.stringify([problem, steps]);
const truth = new Map(published.map(({ problem, steps, label }) => [keyOf(problem, steps), label]));

/** Half of all mistakes are a neighbouring step or "no error", as real ones often are, so mistakes can coincide. */
function answer(label: number, stepCount: number, accuracy: number | null, random: Random): number {
  const pick = (options: number[]): number => options[Math.floor(random() * options.length)] ?? label;
  const all = Array.from({ length: stepCount + 1 }, (_, index) => index - 1);
  if (accuracy === null) return pick(all);
  if (random() < accuracy) return label;
  const others = all.filter((option) => option !== label);
  return pick(
    random() < 0.5 ? others.filter((option) => option === -1 || Math.abs(option - label) === 1) : others,
  );
}

/** Everyone takes a task in turn until nobody gets one. The admin has held work relabelled, and nobody reviews. */
async function work(data: string, admin: Client, people: Client[], random: Random): Promise<number> {
  let spent = 0;
  for (let before = -1; spent > before; ) {
    before = spent;
    for (const [index, { exam, work }] of shuffled([...CROWD.entries()], random)) {
      const api = people[index] as Client;
      const [task] = (await api<Claim>("POST", "~/claim", { count: 1 })).assignments;
      if (!task) continue;
      const label = truth.get(
        keyOf(
          task.problem,
          task.steps.map(({ text }) => text),
        ),
      ) as number;
      const firstError = answer(label, task.steps.length, task.stage === "screening" ? exam : work, random);
      await api("PUT", `/assignments/${task.id}/annotation`, submissionFor(firstError, task.steps.length));
      spent++;
    }
    if (spent > before) continue;
    for (const { name } of (await admin<QualityReport>("GET", "~/quality")).annotators.filter(
      ({ held }) => held > 0,
    )) {
      await admin("POST", `~/annotators/${name}/actions`, { action: "relabel" });
      // A command carries out whatever the server has not yet.
      await command(data, "project", "list");
      before = -1;
    }
  }
  return spent;
}

type Result = Record<"exported" | "wrong" | "review" | "spent" | "badStopped" | "goodStopped", number>;

async function run(setup: (typeof SETUPS)[number], seed: number): Promise<Result> {
  const data = mkdtempSync(join(tmpdir(), "stepmark-crowd-"));
  const random = seededRandom(seed);
  const order = shuffled(published, random);
  const load = (records: Published[], ...flags: string[]): Promise<string> => {
    writeFileSync(join(data, "file.json"), JSON.stringify(records));
    return command(data, "import", join(data, "file.json"), "--project", "p", ...flags);
  };
  await load(order.slice(SCREENING + GOLD), "--without-labels");
  if (setup.gold) {
    await load(order.slice(0, SCREENING), "--as", "screening");
    await load(order.slice(SCREENING, SCREENING + GOLD), "--as", "gold");
  }
  if (setup.settings.length > 0) await command(data, "project", "set", "p", ...setup.settings);
  const tokens = await addPeople(
    data,
    "annotator",
    CROWD.map(({ name }) => name),
  );
  const [adminToken = ""] = await addPeople(data, "admin", ["admin"]);
  const server = await startServer(data);
  try {
    const admin = client(server.url, adminToken);
    const spent = await work(
      data,
      admin,
      tokens.map((token) => client(server.url, token)),
      random,
    );
    const lines = await command(
      data,
      "export",
      "--project",
      "p",
      "--training",
      "--force",
      "--format",
      "processbench",
    );
    const exported: Published[] = JSON.parse(lines);
    const { states } = await admin<Progress>("GET", "~/progress");
    if (states.done + states.review !== published.length - SCREENING - GOLD)
      throw new Error(`The work is unfinished: ${JSON.stringify(states)}`);
    const stopped = (await admin<QualityReport>("GET", "~/quality")).annotators.filter(
      ({ status }) => status === "failed" || status === "paused",
    );
    return {
      exported: exported.length,
      wrong: exported.filter(({ problem, steps, label }) => truth.get(keyOf(problem, steps)) !== label)
        .length,
      review: states.review,
      spent,
      badStopped: stopped.filter(({ name }) => name.endsWith("random")).length,
      goodStopped: stopped.filter(({ name }) => name.startsWith("good")).length,
    };
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }
}

console.log(
  `Means of ${runs} runs on ${published.length - SCREENING - GOLD} solutions. The crowd is simulated.\n`,
);
console.log(
  "| setting | wrong verdicts (95% interval) | annotations | left for review | random annotators stopped | 90% annotators stopped |\n|---|---|---|---|---|---|",
);
for (const setup of SETUPS) {
  const results: Result[] = [];
  for (let seed = 1; seed <= Number(runs); seed++) results.push(await run(setup, seed));
  const total = (key: keyof Result): number => results.reduce((sum, each) => sum + each[key], 0);
  const share = total("wrong") / total("exported");
  const { low, high } = wilson(total("wrong"), total("exported"));
  const cells = [
    setup.name,
    `${formatPercent(share)} (${formatPercent(low)} to ${formatPercent(high)})`,
    Math.round(total("spent") / results.length),
    Math.round(total("review") / results.length),
    `${total("badStopped")} of ${2 * results.length}`,
    `${total("goodStopped")} of ${6 * results.length}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
  if (setup.name === "Overlap 2" && share >= MOST_WRONG_AT_OVERLAP_2) process.exitCode = 1;
}
