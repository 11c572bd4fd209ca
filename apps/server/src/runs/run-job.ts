import type { RunOptions, TriageOptions } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { executeRun } from "./execute-run.ts";
import { storeModelLabels } from "./judging/store-model-labels.ts";
import { triage } from "./judging/triage.ts";
import { contextOf, planRun } from "./plan-run.ts";

export type RunJobInput =
  { run: number } | { plan: RunOptions } | { triage: string; options: TriageOptions } | { labels: string };

/** The work of a job of kind `run`: a run, the counting of its calls, or a use of a judge's ratings. */
export function runModelJob(db: Db, project: Project, input: RunJobInput, job: JobContext): unknown {
  if ("run" in input) return executeRun(db, project, input.run, job);
  if ("plan" in input) return planRun(contextOf(db, project, input.plan), job);
  if ("triage" in input) return triage(db, project, input.triage, input.options, job);
  return storeModelLabels(db, project, input.labels, job);
}
