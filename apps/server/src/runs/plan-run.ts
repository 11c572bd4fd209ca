import { setImmediate as nextTurn } from "node:timers/promises";
import {
  plural,
  RUN_TEMPERATURES,
  type RunKind,
  type RunOptions,
  type RunPlan,
  UserError,
} from "@stepmark/core";
import type { Db } from "@stepmark/db";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { generate } from "./kinds/generate.ts";
import { judge } from "./kinds/judge.ts";
import { necessity } from "./kinds/necessity.ts";
import { rollouts } from "./kinds/rollouts.ts";
import type { Item, RunContext, RunKindSpec, Target } from "./kinds/run-kind.ts";
import { score } from "./kinds/score.ts";
import { findReply, replyHashes } from "./replies.ts";
import { modelFor, templateFor } from "./runs.ts";

export const KINDS: Record<RunKind, RunKindSpec> = { generate, judge, rollouts, necessity, score };

export function contextOf(db: Db, project: Project, options: RunOptions, template?: string): RunContext {
  return {
    db,
    project,
    options,
    model: modelFor(db, options),
    template: template ?? templateFor(db, project.id, options),
    temperature: options.temperature ?? RUN_TEMPERATURES[options.kind],
  };
}

/** Null for a target that the run cannot use, or that has been deleted since it was listed. */
export function itemOf(context: RunContext, { id }: Target): Item | null {
  try {
    return KINDS[context.options.kind].item(context, id);
  } catch (error) {
    if (error instanceof UserError && error.code === "not-found") return null;
    throw error;
  }
}

/** Counts the calls that a run needs, without making any. A prompt that several solutions share counts once. */
export async function planRun(
  context: RunContext,
  job: JobContext,
  targets = KINDS[context.options.kind].targets(context),
): Promise<RunPlan> {
  const plan: RunPlan = { items: 0, skipped: 0, calls: 0, reused: 0 };
  const counted = new Set<string>();
  for (const [index, target] of targets.entries()) {
    job.report(0, () => `Counting calls: ${plural(plan.calls, "call")} so far`);
    // Ctrl+C is noticed only between turns of the event loop.
    if (index % 200 === 0) await nextTurn();
    if (target.problemId !== targets[index - 1]?.problemId) counted.clear();
    const item = itemOf(context, target);
    plan[item ? "items" : "skipped"]++;
    if (item && target.hasPictures) plan.withPictures = (plan.withPictures ?? 0) + 1;
    for (const hash of item?.prompts.flatMap((prompt) => replyHashes(context, prompt, item.samples)) ?? []) {
      if (!counted.has(hash)) plan[findReply(context, hash) === undefined ? "calls" : "reused"]++;
      counted.add(hash);
    }
  }
  return plan;
}
