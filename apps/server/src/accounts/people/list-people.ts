import type { Person } from "@stepmark/core";
import { credentials, type Db, members, users } from "@stepmark/db";
import { statusOf } from "@stepmark/quality";
import { and, count, eq, isNotNull, isNull, max, or } from "drizzle-orm";
import { prolificIdsOf } from "../../store/members.ts";
import { screeningIsOn } from "../../store/screening-questions.ts";

export function listPeople(db: Db, projectId: number): Person[] {
  const ids = prolificIdsOf(db, projectId);
  const screeningOn = screeningIsOn(db, projectId);
  return db
    .select({
      user: users,
      member: members,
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
    .map(({ user, member, lastSeenAt, credentials }) => {
      const role = user.isAdmin || !member ? "admin" : member.role;
      const canGetIn = user.passwordHash !== null || user.signOnSubject !== null || credentials > 0;
      return {
        name: user.name,
        labeler: user.labeler,
        role,
        // A warning is read from the person's work, which is Quality's to do.
        status: member && role === "annotator" ? statusOf({ ...member, cusum: 0 }, screeningOn) : undefined,
        prolific: ids.get(user.name),
        account: user.disabledAt !== null ? "disabled" : canGetIn ? "ready" : "invited",
        lastSeenAt,
      };
    });
}
