import type { SelectionOptions } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { deleteScorer } from "./delete-scorer.ts";
import { type HoldOutRequest, holdOut } from "./hold-out.ts";
import { selectGeneration } from "./select-generation.ts";

export type SelectionJob =
  { select: SelectionOptions } | { holdOut: HoldOutRequest } | { deleteScorer: string };

/** The work of a `selection` job: selecting, or changing what selection has to go on. */
export function runSelectionJob(
  db: Db,
  project: Project,
  input: SelectionJob,
  job: JobContext,
): Promise<unknown> {
  if ("select" in input) return selectGeneration(db, project, input.select, job);
  if ("holdOut" in input) return holdOut(db, project, input.holdOut, job);
  return deleteScorer(db, project, input.deleteScorer, job);
}
