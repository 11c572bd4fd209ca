import type { Person } from "@stepmark/core";
import { credentials, type Db, members, users } from "@stepmark/db";
import { and, count, eq, isNotNull, isNull, max, or } from "drizzle-orm";

export function listPeople(db: Db, projectId: number): Person[] {
  return db
    .select({
      user: users,
      role: members.role,
      lastSeenAt: max(credentials.usedAt),
      credentials: count(credentials.id),
    })
    .from(users)
    .leftJoin(
      members,
      and(eq(members.userId, users.id), eq(members.projectId, projectId), isNull(members.removedAt)),
    )
    .leftJoin(credentials, eq(credentials.userId, users.id))
    .where(or(eq(users.isAdmin, true), isNotNull(members.role)))
    .groupBy(users.id)
    .orderBy(users.id)
    .all()
    .map(({ user, role, lastSeenAt, credentials }) => {
      const canGetIn = user.passwordHash !== null || credentials > 0;
      return {
        name: user.name,
        labeler: user.labeler,
        role: user.isAdmin || !role ? "admin" : role,
        account: user.disabledAt !== null ? "disabled" : canGetIn ? "ready" : "invited",
        lastSeenAt,
      };
    });
}
