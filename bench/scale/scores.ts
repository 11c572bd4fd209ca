import { closeSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "@stepmark/core";
import { closeDatabase, openDatabase } from "@stepmark/db";
import { CLI, measureProgram, memoryOf } from "../lib/program.ts";
import { timed } from "./pages.ts";
import type { Running } from "./project.ts";
import { memoryRow, row } from "./results.ts";

const SCORERS = ["first", "second"];
const REPORTS = ["~/loop", "~/judges", "~/evaluations/best-of-n?scorer=first", "~/evaluations/first-error"];
const PAGES = [
  ...REPORTS,
  "~/scorers",
  "~/solutions/1/scores",
  "~/evaluations/first-error/solutions",
  "~/evaluations/first-error/solutions?disputedBy=second&from=100",
];

/** Random scores for every sample. They dispute most verdicts, which makes the reports as long as they get. */
function writeScores(data: string, scorer: string): string {
  const [path, random] = [join(data, `${scorer}.jsonl`), seededRandom(scorer)];
  const [db, file] = [openDatabase(data), openSync(path, "w")];
  const samples = db.$client.prepare<[], { key: string; length: number }>(
    "select key, step_count as length from samples join solutions on solutions.id = solution_id",
  );
  for (const { key, length } of samples.iterate()) {
    const scores = Array.from({ length }, () => Number((1 - random() ** 8).toFixed(4)));
    writeSync(file, `${JSON.stringify({ id: key, step_scores: scores })}\n`);
  }
  closeSync(file);
  closeDatabase(db);
  return path;
}

/** The pages that have nothing to show until a project has scores. */
export async function measureScoredPages(data: string, { server, admin }: Running): Promise<void> {
  let peakMb = 0;
  for (const scorer of SCORERS) {
    const file = writeScores(data, scorer);
    const done = await measureProgram(
      CLI,
      "import",
      file,
      "--scorer",
      scorer,
      "--project",
      "p",
      "--data",
      data,
    );
    peakMb = Math.max(peakMb, done.peakMb);
    rmSync(file);
  }
  memoryRow("Memory of an import of scores", peakMb, 400);

  const start = performance.now();
  for (const path of REPORTS) {
    while ((await admin<{ refreshing: boolean }>("GET", path)).refreshing) await sleep(1000);
  }
  row(
    `Working out ${REPORTS.length} reports on ${SCORERS.length} scorers`,
    `${((performance.now() - start) / 1000).toFixed(0)} s, and the server's peak is ${memoryOf(server.child, "VmHWM").toFixed(0)} MB`,
    "",
  );
  const { slowest, met } = await timed(PAGES, (path) => admin("GET", path));
  row(`Slowest of ${PAGES.length} requests for scores`, slowest, "", { text: "300 ms", met });
}
