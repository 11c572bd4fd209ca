import { type GoldSummary, type LabellingInfo, plural } from "@stepmark/core";
import { countRows, type Db, is, solutions, write } from "@stepmark/db";
import { and, eq, gte, inArray, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { drawSolutions } from "../../queue/draw-solutions.ts";
import { isNewTo } from "../../queue/next-solution.ts";
import { PARTITION } from "../../queue/partitions.ts";
import { requestChanges } from "../../queue/request-changes.ts";
import { logChange } from "../../store/audit-log.ts";
import type { NamedMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { withStepsToRate } from "../../store/solution-kinds.ts";
import { isOwnWork } from "../review/own-work.ts";
import { promotable } from "./promote-gold.ts";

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
    const returned = requestChanges(db, inPilot(project.id), { placement: "queue" });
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

const inPilot = (projectId: number): SQL | undefined =>
  and(eq(solutions.projectId, projectId), is(solutions.placement, "pilot"));

export function hasPilot(db: Db, projectId: number): boolean {
  return (
    db.select({ id: solutions.id }).from(solutions).where(inPilot(projectId)).limit(1).get() !== undefined
  );
}

export function tallyPilot(db: Db, projectId: number): GoldSummary["pilot"] {
  const counted = (where: SQL | undefined): number =>
    countRows(db, solutions, and(inPilot(projectId), where));
  const agreed = counted(promotable(2));
  return {
    waiting: counted(inArray(solutions.state, ["queued", "held"])),
    agreed,
    disagreed: counted(is(solutions.state, "review")),
    decided: counted(is(solutions.state, "done")) - agreed,
  };
}

/** How far one reviewer or admin has come. Null for annotators, and while there is no pilot. */
export function pilotProgress(
  db: Db,
  { projectId, userId, labeler, role }: NamedMember,
): LabellingInfo["pilot"] {
  if (role === "annotator" || !hasPilot(db, projectId)) return null;
  const counted = (where: SQL | undefined): number =>
    countRows(db, solutions, and(inPilot(projectId), where));
  const held = sql`exists (select 1 from assignments s where s.solution_id = solutions.id and +s.user_id = ${userId} and s.state = 'open' and s.kind = 'work')`;
  const open = and(isNotNull(solutions.queuePartition), isNewTo(db, sql`${userId}`, sql`${labeler}`));
  return { labelled: counted(isOwnWork({ labeler })), left: counted(or(held, open)) };
}
