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
import { queuedAsPathStart } from "../store/solution-kinds.ts";
import { importOfPartition, PARTITION } from "./partitions.ts";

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
    or(is(assignments.state, "open"), and(is(assignments.state, "submitted"), queuedAsPathStart)),
  );
  return and(
    notExists(db.select({ id: annotations.id }).from(annotations).where(labelled)),
    notExists(db.select({ id: assignments.id }).from(assignments).where(taken)),
  );
}

const inProject = and(eq(solutions.projectId, param("projectId")), isNotNull(solutions.queuePartition));
export const inPartition = and(inProject, eq(solutions.queuePartition, param("queuePartition")));

const firstPartition = prepared((db) =>
  db
    .select({ queuePartition: solutions.queuePartition })
    .from(solutions)
    .where(and(inProject, gte(solutions.queuePartition, param("from"))))
    .orderBy(solutions.queuePartition)
    .limit(1)
    .prepare(),
);
const firstInPartition = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(
        inPartition,
        gt(solutions.position, param("cursor")),
        isNewTo(db, param("userId"), param("labeler")),
      ),
    )
    .orderBy(solutions.position)
    .limit(1)
    .prepare(),
);
const endOfPartition = prepared((db) =>
  db
    .select({ position: max(solutions.position) })
    .from(solutions)
    .where(inPartition)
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
 * The next open solution that is new to this person. Their cursor in each partition moves past what they cannot
 * take, so nothing is looked at twice. A solution that reopens gets a position past every cursor.
 */
export function nextSolution(db: Db, member: NamedMember): Solution | null {
  const { projectId, userId, labeler, cursors } = member;
  let from: number = member.role === "annotator" ? PARTITION.started : PARTITION.pilot;
  for (;;) {
    const queuePartition = firstPartition(db).get({ projectId, from })?.queuePartition;
    if (queuePartition === undefined || queuePartition === null) return null;
    from = queuePartition + 1;
    const importId = importOfPartition(queuePartition);
    if (importId !== null && importHidden(db).get({ id: importId })?.hidden) continue;

    const cursor = cursors[queuePartition] ?? -1;
    const solution = firstInPartition(db).get({ projectId, queuePartition, cursor, userId, labeler });
    // A solution leaves its import's partition when it is first claimed, so that partition needs no cursor.
    if (importId !== null) {
      if (solution) return solution;
      continue;
    }
    // The cursor stops short of what it found, which the caller may leave for later.
    const passed = solution
      ? (solution.position ?? 0) - 1
      : (endOfPartition(db).get({ projectId, queuePartition })?.position ?? cursor);
    if (passed > cursor) {
      cursors[queuePartition] = passed;
      saveCursors(db).run({ projectId, userId, cursors: JSON.stringify(cursors) });
    }
    if (solution) return solution;
  }
}
