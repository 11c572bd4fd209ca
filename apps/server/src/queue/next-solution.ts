import {
  annotations,
  assignments,
  type Db,
  imports,
  is,
  members,
  param,
  prepared,
  type Solution,
  solutions,
} from "@stepmark/db";
import { and, eq, gt, gte, isNotNull, max, notExists, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { NamedMember } from "../store/members.ts";
import { importOfLane, LANE } from "./partitions.ts";

/** The person has neither labelled the solution in its current round nor holds it. */
export function isNewTo(db: Db, userId: SQLWrapper, labeler: SQLWrapper): SQL | undefined {
  const labelled = and(
    eq(annotations.solutionId, solutions.id),
    eq(annotations.round, solutions.round),
    eq(annotations.labeler, labeler),
  );
  // The plus keeps SQLite on the index by solution, rather than the one by person.
  const taken = and(
    eq(assignments.solutionId, solutions.id),
    sql`+${assignments.userId} = ${userId}`,
    // Under `branching` the annotation is on the path, and only the assignment on the problem.
    or(
      is(assignments.state, "open"),
      and(is(assignments.state, "submitted"), sql`${solutions.stepCount} = 0`),
    ),
  );
  return and(
    notExists(db.select({ id: annotations.id }).from(annotations).where(labelled)),
    notExists(db.select({ id: assignments.id }).from(assignments).where(taken)),
  );
}

const inProject = and(eq(solutions.projectId, param("projectId")), isNotNull(solutions.lane));
const inLane = and(inProject, eq(solutions.lane, param("lane")));

const firstLane = prepared((db) =>
  db
    .select({ lane: solutions.lane })
    .from(solutions)
    .where(and(inProject, gte(solutions.lane, param("from"))))
    .orderBy(solutions.lane)
    .limit(1)
    .prepare(),
);
const firstInLane = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(inLane, gt(solutions.position, param("cursor")), isNewTo(db, param("userId"), param("labeler"))),
    )
    .orderBy(solutions.position)
    .limit(1)
    .prepare(),
);
const endOfLane = prepared((db) =>
  db
    .select({ position: max(solutions.position) })
    .from(solutions)
    .where(inLane)
    .prepare(),
);
const importHidden = prepared((db) =>
  db
    .select({ hidden: imports.hidden })
    .from(imports)
    .where(eq(imports.id, param("id")))
    .prepare(),
);
const saveCursors = prepared((db) =>
  db
    .update(members)
    .set({ cursors: sql`${param("cursors")}` })
    .where(and(eq(members.projectId, param("projectId")), eq(members.userId, param("userId"))))
    .prepare(),
);

/**
 * The next open solution that is new to this person. Their cursor in each lane moves past what they cannot
 * take, so nothing is looked at twice. A solution that reopens gets a position past every cursor.
 */
export function nextSolution(db: Db, member: NamedMember): Solution | null {
  const { projectId, userId, labeler, cursors } = member;
  let from: number = member.role === "annotator" ? LANE.started : LANE.pilot;
  for (;;) {
    const lane = firstLane(db).get({ projectId, from })?.lane;
    if (lane === undefined || lane === null) return null;
    from = lane + 1;
    const importId = importOfLane(lane);
    if (importId !== null && importHidden(db).get({ id: importId })?.hidden) continue;

    const cursor = cursors[lane] ?? -1;
    const solution = firstInLane(db).get({ projectId, lane, cursor, userId, labeler });
    // A solution leaves its import's lane when it is first claimed, so that lane needs no cursor.
    if (importId !== null) {
      if (solution) return solution;
      continue;
    }
    // The cursor stops short of what it found, which the caller may leave for later.
    const passed = solution
      ? (solution.position ?? 0) - 1
      : (endOfLane(db).get({ projectId, lane })?.position ?? cursor);
    if (passed > cursor) {
      cursors[lane] = passed;
      saveCursors(db).run({ projectId, userId, cursors: JSON.stringify(cursors) });
    }
    if (solution) return solution;
  }
}
