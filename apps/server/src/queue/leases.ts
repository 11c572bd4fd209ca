import { randomUUID } from "node:crypto";
import {
  type Assignment,
  annotations,
  assignments,
  type Db,
  is,
  param,
  prepared,
  solutions,
  updater,
} from "@stepmark/db";
import { and, between, eq, sql } from "drizzle-orm";
import { liveRenewals } from "../store/live-leases.ts";
import type { Project } from "../store/projects.ts";
import { getSolution } from "../store/solutions.ts";
import { availableAnnotators } from "./available-annotators.ts";
import { recomputeSolutionState } from "./recompute-solution-state.ts";
import { requestChanges } from "./request-changes.ts";

const isOpen = is(assignments.state, "open");

const upsert = prepared((db) =>
  db
    .insert(assignments)
    .values({
      publicId: param("publicId"),
      projectId: param("projectId"),
      solutionId: param("solutionId"),
      userId: param("userId"),
      kind: param("kind"),
      round: param("round"),
      tieBreak: param("tieBreak"),
      unchecked: param("unchecked"),
      state: "open",
      claimedAt: param("now"),
      renewedAt: param("now"),
    })
    .onConflictDoUpdate({
      target: [assignments.solutionId, assignments.userId, assignments.kind, assignments.round],
      set: {
        state: "open",
        renewedAt: sql`excluded.renewed_at`,
        claimedAt: sql`excluded.claimed_at`,
        tieBreak: sql`excluded.tie_break`,
        unchecked: sql`excluded.unchecked`,
      },
      setWhere: sql`state <> 'submitted'`,
    })
    .returning()
    .prepare(),
);

type NewLease = Pick<Assignment, "projectId" | "solutionId" | "userId" | "kind" | "round"> &
  Partial<Pick<Assignment, "tieBreak" | "unchecked">>;

/** Someone who gets a solution back after their lease lapsed gets the same assignment, with its draft. */
export function lease(db: Db, values: NewLease): Assignment {
  const publicId = randomUUID().replaceAll("-", "");
  const assignment = upsert(db).get({
    tieBreak: false,
    unchecked: false,
    ...values,
    publicId,
    now: Date.now(),
  });
  if (!assignment)
    throw new Error(`Solution ${values.solutionId} was about to be given twice to one person.`);
  return assignment;
}

const leased = prepared((db) =>
  db
    .select()
    .from(assignments)
    .where(
      and(eq(assignments.userId, param("userId")), eq(assignments.projectId, param("projectId")), isOpen),
    )
    .prepare(),
);

/** In the order in which they were claimed. */
export function leasedAssignments(db: Db, projectId: number, userId: number): Assignment[] {
  return leased(db)
    .all({ projectId, userId })
    .sort((a, b) => a.claimedAt - b.claimedAt || a.id - b.id);
}

const renew = prepared((db) =>
  db
    .update(assignments)
    .set({ renewedAt: sql`${param("now")}` })
    .where(and(eq(assignments.userId, param("userId")), isOpen))
    .prepare(),
);

export function renewLeases(db: Db, userId: number): void {
  renew(db).run({ userId, now: Date.now() });
}

const setState = updater(assignments, ["state"]);

export function release(db: Db, project: Project, leases: readonly Assignment[]): void {
  for (const { id, kind, solutionId } of leases) {
    setState(db, id, { state: "released" });
    if (kind === "work") recomputeSolutionState(db, project, getSolution(db, project.id, solutionId), true);
  }
}

const renewedBetween = prepared((db) =>
  db
    .select()
    .from(assignments)
    .where(
      and(
        eq(assignments.projectId, param("projectId")),
        isOpen,
        between(assignments.renewedAt, param("from"), param("to")),
      ),
    )
    .limit(200)
    .prepare(),
);

/** Expired leases are released only when someone claims work, so a person who returns before then keeps theirs. */
export function releaseLapsed(db: Db, project: Project): void {
  const [earliest, latest] = liveRenewals(project);
  for (const range of [
    { from: 0, to: earliest - 1 },
    { from: latest + 1, to: Number.MAX_SAFE_INTEGER },
  ])
    release(db, project, renewedBetween(db).all({ projectId: project.id, ...range }));
}

/** For someone who can label no more: frees their leases, and sends to review the ties that only they could break. */
export function withdrawFromQueue(db: Db, project: Project, userId: number): void {
  release(db, project, leasedAssignments(db, project.id, userId));
  reviewStuckTies(db, project.id);
}

/** Sends to review the ties that nobody who can still work is free to break. */
export function reviewStuckTies(db: Db, projectId: number): void {
  // Only a tie that everyone who is left has labelled can change. A few of them rule out nearly all.
  const labelledByThoseLeft = availableAnnotators(db, projectId)
    .slice(0, 5)
    .map(
      ({ labeler }) =>
        sql`exists (select 1 from ${annotations} where solution_id = solutions.id and labeler = ${labeler})`,
    );
  requestChanges(
    db,
    and(eq(solutions.projectId, projectId), is(solutions.state, "disputed"), ...labelledByThoseLeft),
  );
}
