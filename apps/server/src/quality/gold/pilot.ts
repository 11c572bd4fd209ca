import { plural } from "@stepmark/core";
import { type Db, is, solutions, write } from "@stepmark/db";
import { and, eq, gte, inArray, type SQL } from "drizzle-orm";
import { drawSolutions } from "../../queue/draw-solutions.ts";
import { PARTITION } from "../../queue/partitions.ts";
import { requestChanges } from "../../queue/request-changes.ts";
import { logChange } from "../../store/audit-log.ts";
import type { Project } from "../../store/projects.ts";
import { withStepsToRate } from "../../store/solution-kinds.ts";

/** The ids of random solutions that nobody has labelled or holds: from the queue, and then from the pool. */
export function drawUntouched(db: Db, projectId: number, count: number): number[] {
  const draw = (place: SQL, wanted: number): number[] =>
    drawSolutions(db, projectId, and(place, withStepsToRate), wanted);
  const queued = draw(gte(solutions.queuePartition, PARTITION.prioritised), count);
  return [...queued, ...draw(is(solutions.state, "pool"), count - queued.length)];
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
