import { type RunOptions, runOptionsSchema } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { addModel } from "../llm/models.ts";
import { executeRun } from "../runs/execute-run.ts";
import { createRun } from "../runs/runs.ts";
import type { Project } from "../store/projects.ts";
import { DEMO_JOB } from "./load-data.ts";
import { serveStandIn } from "./serve-stand-in.ts";
import { standInReplies } from "./stand-in.ts";

export const STAND_IN = "simulated-model";

const RUNS: Partial<RunOptions>[] = [{ kind: "judge" }, { kind: "necessity", limit: 12 }];

/** Connects the stand-in, and runs it as any model is run. It stays connected, for a visitor's own runs. */
export async function runStandIn(db: Db, project: Project): Promise<void> {
  const url = await serveStandIn(standInReplies());
  addModel(db, DEMO_JOB.actor, { name: STAND_IN, url, model: "A script, not a real model" });
  for (const run of RUNS) {
    const options = runOptionsSchema.parse({ ...run, model: STAND_IN });
    await executeRun(db, project, createRun(db, project.id, DEMO_JOB.actor, options).id, DEMO_JOB);
  }
}
