import { plural, type Standing } from "@stepmark/core";
import { annotations, countRows, type Db, is, type Member, type Pause } from "@stepmark/db";
import { and, eq, gt, or, type SQL, sql } from "drizzle-orm";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { requestChangesTo } from "../../queue/request-changes.ts";
import { logChange } from "../../store/audit-log.ts";
import { emitEvent } from "../../store/events.ts";
import { type NamedMember, updateMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { releaseGoldFeedback } from "../feedback/release-gold-feedback.ts";
import { describePause } from "./explain-status.ts";
import { replayGoldTest } from "./gold-test.ts";

/** Pauses someone, and holds the work that they did after the annotation `holdAfter`. */
export function pause(
  db: Db,
  actor: string,
  project: Project,
  member: NamedMember,
  evidence: Pause,
  holdAfter: number,
): void {
  updateMember(db, member, { pausedAt: Date.now(), pause: evidence });
  const held = moveWork(
    db,
    member,
    and(is(annotations.standing, "counted"), gt(annotations.id, holdAfter)),
    "held",
  );
  withdrawFromQueue(db, project, member.userId);
  emitEvent(db, project.id, "annotator.paused", { annotator: member.name, cause: evidence.cause, held });
  logChange(
    db,
    project.id,
    actor,
    "status",
    `${member.name} was paused ${describePause(evidence)}, with ${plural(held, "annotation")} held.`,
  );
}

export function pauseOnGold(db: Db, actor: string, project: Project, member: NamedMember): void {
  const test = replayGoldTest(db, project, member);
  updateMember(db, member, { cusum: test.score });
  releaseGoldFeedback(db, project, member, true);
  pause(db, actor, project, member, { cause: "gold", ...test.since }, test.vouchedUntil);
}

/** Ends a pause that turned out to be unfounded. Returns how much of the work that it held is still held. */
export function liftPause(db: Db, member: Member, release: boolean): number {
  updateMember(db, member, { pausedAt: null, pause: null });
  // Work held by an earlier pause stays held.
  const held = and(is(annotations.standing, "held"), gt(annotations.id, member.testStartsAfter));
  return release
    ? moveWork(db, member, held, "counted")
    : countRows(db, annotations, and(workOf(member), held));
}

/** Releases held work (`counted`) or has it relabelled (`discarded`). Returns how much there was. */
export function resolveHeldWork(db: Db, member: Member, standing: Exclude<Standing, "held">): number {
  return moveWork(db, member, is(annotations.standing, "held"), standing);
}

/** Has all of a person's work relabelled, held or not. Returns how much there was. */
export function discardAllWork(db: Db, member: Member): number {
  return moveWork(db, member, or(is(annotations.standing, "held"), stillCounts), "discarded");
}

export function countWorkThatCounts(db: Db, member: Member): number {
  return countRows(db, annotations, and(workOf(member), stillCounts));
}

const stillCounts = and(
  is(annotations.standing, "counted"),
  sql`annotations.round = (select s.round from solutions s where s.id = annotations.solution_id)`,
);

function workOf({ projectId, userId }: Member): SQL | undefined {
  return and(
    eq(annotations.userId, userId),
    eq(annotations.projectId, projectId),
    is(annotations.kind, "work"),
  );
}

function moveWork(db: Db, member: Member, which: SQL | undefined, standing: Standing): number {
  const moved = db
    .update(annotations)
    .set({ standing })
    .where(and(workOf(member), which))
    .returning({ solutionId: annotations.solutionId })
    .values();
  const ids = [...new Set<number>(moved.flat())].sort((a, b) => a - b);
  requestChangesTo(db, member.projectId, ids, {});
  return moved.length;
}
