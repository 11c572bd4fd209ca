import type { Random } from "@stepmark/core";
import {
  type Db,
  imports,
  is,
  param,
  prepared,
  type Solution,
  solutionCounts,
  solutions,
} from "@stepmark/db";
import { and, eq, gte, lte, sql } from "drizzle-orm";
import type { NamedMember } from "../store/members.ts";
import { inPartition, isNewTo } from "./next-solution.ts";
import { importOfPartition, partitionOfImport } from "./partitions.ts";

/** How many solutions one attempt looks at, which bounds its cost for someone who has labelled most of them. */
const WINDOW = 32;

// A solution's `draw` comes from its hash, so this order says nothing of its content or its place in a file.
const firstPastDraw = prepared((db) => {
  const pastDraw = and(inPartition, gte(solutions.draw, param("from")));
  const endOfWindow = db
    .select({ draw: solutions.draw })
    .from(solutions)
    .where(pastDraw)
    .orderBy(solutions.draw)
    .limit(1)
    .offset(WINDOW - 1);
  const inWindow = and(pastDraw, lte(solutions.draw, sql`coalesce(${endOfWindow}, 1)`));
  return db
    .select()
    .from(solutions)
    .where(and(inWindow, isNewTo(db, param("userId"), param("labeler"))))
    .orderBy(solutions.draw)
    .limit(1)
    .prepare();
});

const queuedByImport = prepared((db) =>
  db
    .select({ importId: solutionCounts.importId, n: solutionCounts.n })
    .from(solutionCounts)
    .innerJoin(imports, eq(imports.id, solutionCounts.importId))
    .where(
      and(
        eq(solutionCounts.projectId, param("projectId")),
        is(solutionCounts.state, "queued"),
        eq(imports.hidden, false),
      ),
    )
    .prepare(),
);

/** The partition of one of the project's imports, each as likely as its share of the queue. */
function randomImportPartition(db: Db, projectId: number, random: Random): number | null {
  const queued = queuedByImport(db).all({ projectId });
  let left = random() * queued.reduce((sum, { n }) => sum + n, 0);
  for (const { importId, n } of queued) {
    left -= n;
    if (left < 0) return partitionOfImport(importId);
  }
  return null;
}

/**
 * A random solution that is as urgent as `next`, to serve in its place. In a file's order, hidden gold would stand out
 * from its neighbours. All imports are equally urgent, since each file may have a subject of its own.
 */
export function randomSolutionLike(
  db: Db,
  { projectId, userId, labeler }: NamedMember,
  next: Solution,
  random: Random,
): Solution {
  const own = next.queuePartition ?? 0;
  const partitions =
    importOfPartition(own) === null ? [own] : [randomImportPartition(db, projectId, random), own];
  for (const queuePartition of partitions) {
    for (const from of [random(), 0]) {
      const found = firstPastDraw(db).get({ projectId, queuePartition, from, userId, labeler });
      if (found) return found;
    }
  }
  return next;
}
