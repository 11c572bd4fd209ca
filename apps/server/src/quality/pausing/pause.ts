import { plural, type Standing } from "@stepmark/core";
import { annotations, type Db, is, type Member, type Pause, solutions } from "@stepmark/db";
import { and, eq, gt, inArray, type SQL } from "drizzle-orm";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { requestChanges } from "../../queue/request-changes.ts";
import { logChange } from "../../store/audit-log.ts";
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
  pause(db, actor, project, member, { cause: "gold", ...test.since }, test.clearUntil);
}

/** Ends a pause that turned out to be unfounded, and releases its held work. Work held by an earlier pause stays held. */
export function liftPause(db: Db, member: Member): void {
  updateMember(db, member, { pausedAt: null, pause: null });
  moveWork(
    db,
    member,
    and(is(annotations.standing, "held"), gt(annotations.id, member.testStartsAfter)),
    "counted",
  );
}

/** Releases held work (`counted`) or has it relabelled (`discarded`). Returns how much there was. */
export function resolveHeldWork(db: Db, member: Member, standing: Exclude<Standing, "held">): number {
  return moveWork(db, member, is(annotations.standing, "held"), standing);
}

function moveWork(db: Db, { projectId, userId }: Member, which: SQL | undefined, standing: Standing): number {
  const work = and(
    eq(annotations.userId, userId),
    eq(annotations.projectId, projectId),
    is(annotations.kind, "work"),
    which,
  );
  requestChanges(
    db,
    inArray(solutions.id, db.select({ id: annotations.solutionId }).from(annotations).where(work)),
  );
  return db.update(annotations).set({ standing }).where(work).run().changes;
}
