/** The demo's projects of long reasoning and of agents, made from the sample files. */

import { join } from "node:path";
import { type ImportOptions, importOptionsSchema, type PresetName } from "@stepmark/core";
import type { Db, User } from "@stepmark/db";
import { importFile } from "../imports/import-file.ts";
import { claimAssignments } from "../labelling/claim-assignments.ts";
import { submitAnnotation } from "../labelling/submit-annotation.ts";
import { changeSettings } from "../projects/change-settings.ts";
import { leasedAssignments, release } from "../queue/leases.ts";
import { createProject } from "../store/create-project.ts";
import { setMembership } from "../store/members.ts";
import { DEMO_JOB } from "./load-data.ts";
import { modelLabelsFor } from "./model-labels.ts";
import { SAMPLES } from "./samples.ts";

interface SampleProject {
  name: string;
  /** It is also the samples' folder. */
  preset: PresetName;
  files: Record<string, Partial<ImportOptions>>;
  /** A word from each problem that is left for a visitor, in the order in which they return to the queue. */
  left: string[];
}

const SAMPLE_PROJECTS: SampleProject[] = [
  {
    name: "Long reasoning (simulated)",
    preset: "reasoning",
    files: { "outputs.jsonl": { split: "reasoning" } },
    left: ["integers", "remainder"],
  },
  {
    name: "Coding agent (simulated)",
    preset: "agent",
    files: { runs: {}, "judge-scores.jsonl": { scorer: "simulated-judge" } },
    left: ["catalogue", "chart"],
  },
];

export async function addSampleProjects(
  db: Db,
  labeler: User,
  reviewer: User,
  annotators: User[],
): Promise<void> {
  for (const { name, preset, files, left } of SAMPLE_PROJECTS) {
    const { id } = createProject(db, DEMO_JOB.actor, name, undefined, preset);
    const project = changeSettings(db, DEMO_JOB.actor, id, { auditShare: 0 });
    for (const [fileName, options] of Object.entries(files)) {
      const path = join(SAMPLES, preset, fileName);
      await importFile(
        db,
        project,
        { path, fileName, options: importOptionsSchema.parse(options) },
        DEMO_JOB,
      );
    }
    setMembership(db, id, reviewer.id, "reviewer");
    for (const user of [labeler, ...annotators]) setMembership(db, id, user.id, "annotator");
    const tasks = claimAssignments(db, project, labeler, 100).assignments;
    for (const task of tasks) {
      if (left.some((problem) => task.problem.includes(problem))) continue;
      const labels = modelLabelsFor(join(SAMPLES, preset, "model-labels.json"), task);
      submitAnnotation(db, labeler, task.id, { ...labels, activeMs: 150_000 });
    }
    for (const problem of left) {
      const task = tasks.find((each) => each.problem.includes(problem));
      release(
        db,
        project,
        leasedAssignments(db, id, labeler.id).filter(({ publicId }) => publicId === task?.id),
      );
    }
  }
}
