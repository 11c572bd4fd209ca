import type { Random } from "@stepmark/core";
import { annotations, assignments, type Db, golds, is, type Member, param, prepared } from "@stepmark/db";
import { and, eq, gte, notExists, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { updateMember } from "../../store/members.ts";

/** Active hidden gold that this person has never been assigned, as gold or as real work, and never reviewed. */
export function unseenGold(
  db: Db,
  projectId: number | SQLWrapper,
  userId: number | SQLWrapper,
): SQL | undefined {
  const given = and(eq(assignments.solutionId, golds.solutionId), eq(assignments.userId, userId));
  const labelled = and(eq(annotations.solutionId, golds.solutionId), sql`+${annotations.userId} = ${userId}`);
  return and(
    eq(golds.projectId, projectId),
    is(golds.use, "gold"),
    is(golds.state, "active"),
    notExists(db.select({ id: assignments.id }).from(assignments).where(given)),
    notExists(db.select({ id: annotations.id }).from(annotations).where(labelled)),
  );
}

const firstTwo = prepared((db) =>
  db
    .select({ id: golds.solutionId })
    .from(golds)
    .where(and(unseenGold(db, param("projectId"), param("userId")), gte(golds.draw, param("from"))))
    .orderBy(golds.draw)
    .limit(2)
    .prepare(),
);

function remember(db: Db, member: Member, hasGoldLeft: boolean): boolean {
  if (member.hasGoldLeft !== hasGoldLeft) updateMember(db, member, { hasGoldLeft });
  member.hasGoldLeft = hasGoldLeft;
  return hasGoldLeft;
}

export function hasGoldLeft(db: Db, member: Member): boolean {
  const { projectId, userId } = member;
  return (
    member.hasGoldLeft ?? remember(db, member, firstTwo(db).all({ projectId, userId, from: 0 }).length > 0)
  );
}

/** A random unseen gold, which the caller must lease, or null when this person has seen it all. */
export function drawGold(db: Db, member: Member, random: Random): number | null {
  if (member.hasGoldLeft === false) return null;
  const { projectId, userId } = member;
  const ahead = firstTwo(db).all({ projectId, userId, from: random() });
  const found = ahead.length === 2 ? ahead : [...ahead, ...firstTwo(db).all({ projectId, userId, from: 0 })];
  remember(db, member, new Set(found.map(({ id }) => id)).size > 1);
  return found[0]?.id ?? null;
}

const anyHiddenGold = prepared((db) =>
  db
    .select({ id: golds.solutionId })
    .from(golds)
    .where(and(eq(golds.projectId, param("projectId")), is(golds.use, "gold"), is(golds.state, "active")))
    .limit(1)
    .prepare(),
);

export function hasHiddenGold(db: Db, projectId: number): boolean {
  return anyHiddenGold(db).get({ projectId }) !== undefined;
}
