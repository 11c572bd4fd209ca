import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type ImportOptions,
  importOptionsSchema,
  type JsonObject,
  type Random,
  type SelectionOptions,
  selectionOptionsSchema,
} from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { importFile } from "../imports/import-file.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { holdOut } from "../scorers/hold-out.ts";
import { runSelectionJob } from "../scorers/selection-job.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import {
  asGold,
  type DemoSolution,
  demoSamples,
  demoSolutions,
  PROBLEMS_A_FAMILY,
  scored,
} from "./records.ts";

export const DEMO_JOB: JobContext = { id: "demo", actor: "demo", report: (): void => {} };

const SCORER = "simulated-prm";

async function load(
  db: Db,
  project: Project,
  fileName: string,
  lines: JsonObject[],
  options: Partial<ImportOptions> = {},
): Promise<{ path: string; fileName: string }> {
  const file = { path: join(db.folder, fileName), fileName };
  writeFileSync(file.path, lines.map((line) => JSON.stringify(line)).join("\n"));
  await importFile(db, project, { ...file, options: importOptionsSchema.parse(options) }, DEMO_JOB);
  return file;
}

/** Imports tasks, gold, a scored pool and a held-out test set, and queues two generations. */
export async function loadMaths(db: Db, project: Project, random: Random): Promise<void> {
  const scoredBy = (skill: number, some: DemoSolution[]): JsonObject[] =>
    some.map((each) => scored(each, skill, random));
  const select = (options: Partial<SelectionOptions>): Promise<unknown> =>
    runSelectionJob(db, project, { select: selectionOptionsSchema.parse(options) }, DEMO_JOB);
  const gold = demoSolutions(1, 8).map(asGold);
  const [samples, test] = [demoSamples(22, 25, random), demoSamples(25, PROBLEMS_A_FAMILY, random)];
  const pool = { as: "pool", scorer: SCORER } as const;

  await load(db, project, "solutions.jsonl", scoredBy(0.85, demoSolutions(8, 22)), { scorer: SCORER });
  await load(db, project, "practice.jsonl", gold.slice(0, 1), { as: "practice" });
  await load(db, project, "screening.jsonl", demoSolutions(0, 1).map(asGold), { as: "screening" });
  await load(db, project, "gold.jsonl", gold.slice(1), { as: "gold" });
  await load(db, project, "samples.jsonl", scoredBy(0.85, samples), pool);
  await holdOut(db, project, await load(db, project, "test.jsonl", scoredBy(0.85, test), pool), DEMO_JOB);
  await load(db, project, "weaker.jsonl", scoredBy(0.5, test), { ...pool, scorer: "simulated-weak-prm" });
  await select({ scorer: SCORER, count: 24 });
  await select({ method: "held-out", count: 60 });
  await applyAllChanges(db);
}
