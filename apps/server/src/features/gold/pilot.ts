import { plural } from "@stepmark/core";
import { type Db, is, solutions, visible, write } from "@stepmark/db";
import { and, eq, gt, gte, inArray, or, sql } from "drizzle-orm";
import { logChange } from "../audit/audit-log.ts";
import type { Project } from "../projects/find-project.ts";
import { LANE } from "../queue/lanes.ts";
import { requestChanges } from "../queue/request-changes.ts";

/** The ids of random solutions that nobody has labelled or holds: from the queue, and then from the pool. */
export function drawUntouched(db: Db, projectId: number, count: number): number[] {
  return db
    .select({ id: solutions.id })
    .from(solutions)
    .where(
      and(
        eq(solutions.projectId, projectId),
        visible(solutions),
        gt(solutions.stepCount, 0),
        or(gte(solutions.lane, LANE.prioritised), is(solutions.state, "pool")),
      ),
    )
    .orderBy(is(solutions.state, "pool"), sql`random()`)
    .limit(count)
    .all()
    .map(({ id }) => id);
}

export function startPilot(db: Db, actor: string, project: Project, count: number): number {
  const ids = drawUntouched(db, project.id, count);
  return write(db, () => {
    if (ids.length > 0)
      logChange(db, project.id, actor, "gold", `Set ${plural(ids.length, "solution")} aside for a pilot.`);
    return requestChanges(db, inArray(solutions.id, ids), { placement: "pilot" });
  });
}

export function endPilot(db: Db, actor: string, project: Project): number {
  return write(db, () => {
    const returned = requestChanges(
      db,
      and(eq(solutions.projectId, project.id), is(solutions.placement, "pilot")),
      { placement: "queue" },
    );
    if (returned > 0)
      logChange(
        db,
        project.id,
        actor,
        "gold",
        `Ended the pilot, and queued its ${plural(returned, "remaining solution")}.`,
      );
    return returned;
  });
}
