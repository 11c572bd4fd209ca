/**
 * A solution's `stepCount` is 0 when it has no step that takes a rating. It is then either a path start, which is a
 * problem that annotators build paths from, or a trace of nothing but context, which can never be queued.
 */

import { buildsPaths } from "@stepmark/core";
import { type Solution, solutions } from "@stepmark/db";
import { type SQL, sql } from "drizzle-orm";
import type { Project } from "./projects.ts";

type Counted = Pick<Solution, "stepCount">;

export function hasStepsToRate({ stepCount }: Counted): boolean {
  return stepCount > 0;
}

/** `hasStepsToRate`, as a condition on `solutions`. */
export const withStepsToRate: SQL = sql`${solutions.stepCount} > 0`;

export function isPathStart(project: Project, solution: Counted): boolean {
  return buildsPaths(project.protocol) && !hasStepsToRate(solution);
}

/** `isPathStart`, as a condition on `solutions` that are queued or assigned. Only a path start gets there without steps. */
export const queuedAsPathStart: SQL = sql`${solutions.stepCount} = 0`;

export function canBeQueued(project: Project, solution: Counted): boolean {
  return hasStepsToRate(solution) || isPathStart(project, solution);
}

/** `canBeQueued`, as a condition on a project's `solutions`. */
export function queueable(project: Project): SQL {
  return buildsPaths(project.protocol) ? sql`true` : withStepsToRate;
}
