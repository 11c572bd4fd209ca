/**
 * `stepmark eval best-of-n` at the size of PRM800K's scored test set: 500 problems of 1,860 samples. The samples
 * are made up, and stored as an import stores them. Each has rating probabilities and an ORM score. Those of
 * every other problem state no answer, so it has to be found in their text. Only the command is timed.
 *
 * Run: npm run build && npx tsx bench/best-of-n.ts [PROBLEMS]
 */

import { spawnSync } from "node:child_process";
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { formatBytes, seededRandom } from "@stepmark/core";
import {
  closeDatabase,
  type Db,
  inserter,
  openDatabase,
  samples,
  scorers,
  scores,
  write,
} from "@stepmark/db";
import { type Origin, storeProblem, storeSolution } from "../apps/server/src/queue/store-solution.ts";
import { createProject } from "../apps/server/src/store/create-project.ts";
import { solutionHash } from "../apps/server/src/store/identity.ts";
import { getProjectById } from "../apps/server/src/store/projects.ts";

const PROBLEMS = Number(process.argv[2] ?? 500);
const SAMPLES = 1860;
const LIMITS = { seconds: 30, megabytes: 1000 };
const CLI = resolve(process.env.STEPMARK_BUILD ?? "dist", "server/cli.js");
const random = seededRandom("best-of-n");
const [insertSample, insertScore] = [inserter(samples), inserter(scores)];

/** A hard problem gets several hundred distinct answers, in several spellings. */
function makeAnswer(isCorrect: boolean): string {
  const value = isCorrect ? 1 : 2 + Math.floor(300 * random() ** 3);
  const spellings = [`${value}`, `${value}`, `\\frac{${2 * value}}{2}`, `\\sqrt{${value ** 2}}`];
  return spellings[Math.floor(random() * spellings.length)] ?? "";
}

function storeSamples(db: Db, origin: Origin, scorerId: number, number: number): void {
  const problem = `Problem ${number}`;
  const { id: problemId } = storeProblem(db, origin, {
    problem,
    expectedAnswer: "1",
    referenceSolution: null,
  });
  const project = getProjectById(db, origin.projectId);
  const ease = random() ** 2;
  for (let index = 0; index < SAMPLES; index++) {
    const isCorrect = random() < ease;
    const answer = makeAnswer(isCorrect);
    const steps = Array.from({ length: 3 + Math.floor(random() * 16) }, (_, step) => ({
      text: `In attempt ${index} we take $x_{${step}}$ from both sides of the equation, and simplify what is left.`,
    }));
    steps.push({ text: `That settles it.\n\n# Answer\n\n${answer}` });
    const hash = solutionHash(problem, steps);
    const solution = { problemId, hash, steps, isCorrect, generation: null, placement: "pool" } as const;
    const sampleId = insertSample(db, {
      ...origin,
      problemId,
      solutionId: storeSolution(db, project, origin.importId, solution).id,
      key: `${number}-${index}`,
      answer: number % 2 ? answer : null,
      isCorrect,
      metadata: { level: 1 + (number % 5) },
      ...{ verifierScore: null, expectedAnswer: null, extra: null, gold: null },
    });
    const ratingProbs = steps.map(() => {
      const wrong = random() ** (isCorrect ? 9 : 6);
      return { "-1": wrong, "0": 0.1 * (1 - wrong), "1": 0.9 * (1 - wrong) };
    });
    insertScore(db, {
      ...{ scorerId, sampleId, ratingProbs, ormScore: random() ** (isCorrect ? 0.5 : 1) },
      ...{ importId: null, prmScore: null, stepScores: null, predictedFirstError: null, rationales: null },
    });
  }
}

function fill(folder: string): void {
  const db = openDatabase(folder);
  db.$client.pragma("synchronous = OFF");
  db.$client.pragma("cache_size = -200000");
  const { id: projectId } = createProject(db, "bench", "bench", "first-error");
  const scorer = { projectId, name: "prm", kind: "imported", createdAt: 0 } as const;
  const { id } = db.insert(scorers).values(scorer).returning().get();
  for (let number = 0; number < PROBLEMS; number++)
    write(db, () => storeSamples(db, { projectId, importId: null }, id, number));
  closeDatabase(db);
  // An import leaves its rows on disk. Otherwise the command would wait for them as it closes the database.
  const file = openSync(join(folder, "stepmark.db"), "r+");
  fsyncSync(file);
  closeSync(file);
}

const PRINT_USAGE = "process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))";
const folder = mkdtempSync(join(tmpdir(), "stepmark-bench-"));
try {
  fill(folder);
  const command = [
    ..."eval best-of-n --project bench --scorer prm --by level --json --data".split(" "),
    folder,
  ];
  const started = performance.now();
  const run = spawnSync(process.execPath, [
    "--import",
    `data:text/javascript,${PRINT_USAGE}`,
    CLI,
    ...command,
  ]);
  const seconds = (performance.now() - started) / 1000;
  if (run.status !== 0) throw new Error(`The command failed:\n${run.stderr}`);
  const [report, usage] = run.stdout
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const megabytes = usage.maxRSS / 1024;
  const processor = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  const size = formatBytes(statSync(join(folder, "stepmark.db")).size);
  console.log(
    `${report.problems} problems, ${report.samples} samples, ${Object.keys(report.curves).length} curves, a database of ${size}`,
  );
  console.log(
    `${seconds.toFixed(1)} s (${processor.toFixed(1)} s of processor time), peak memory ${megabytes.toFixed(0)} MB`,
  );
  if (seconds > LIMITS.seconds || megabytes > LIMITS.megabytes) {
    console.error(`Over the limit of ${LIMITS.seconds} s and ${LIMITS.megabytes} MB.`);
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
