import { assignments, is } from "@stepmark/db";
import { between, type SQL, sql } from "drizzle-orm";
import type { Project } from "./projects.ts";

/**
 * The times of renewal at which a lease is live. One renewed in the future, by a clock that has since been set back,
 * would otherwise last until the clock caught up.
 */
export function liveRenewals({ settings }: Project): [from: number, to: number] {
  const leaseMs = settings.leaseMinutes * 60_000;
  return [Date.now() - leaseMs, Date.now() + leaseMs];
}

/** A condition on a project's `assignments`: open, and not lapsed. */
export function isLiveLease(project: Project): SQL {
  return sql`${is(assignments.state, "open")} and ${between(assignments.renewedAt, ...liveRenewals(project))}`;
}
