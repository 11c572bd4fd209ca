import { credentials, type Db, is, members, param, prepared, users } from "@stepmark/db";
import { isQualified, statusOf } from "@stepmark/quality";
import { and, eq, exists, inArray, isNotNull, isNull, or } from "drizzle-orm";
import { getProjectById } from "../store/projects.ts";
import { screeningIsOn } from "../store/screening-questions.ts";
import { tasksLeft } from "./task-limit.ts";

const { userId, role, screening, cusum, pausedAt, hasGoldLeft } = members;

const presentAnnotators = prepared((db) => {
  const hasToken = exists(
    db.select({ id: credentials.id }).from(credentials).where(eq(credentials.userId, users.id)),
  );
  return db
    .select({
      userId,
      role,
      screening,
      cusum,
      pausedAt,
      hasGoldLeft,
      name: users.name,
      labeler: users.labeler,
    })
    .from(members)
    .innerJoin(users, eq(users.id, userId))
    .where(
      and(
        eq(members.projectId, param("projectId")),
        is(role, "annotator"),
        isNull(members.removedAt),
        isNull(users.disabledAt),
        or(isNotNull(users.passwordHash), isNotNull(users.signOnSubject), hasToken),
      ),
    )
    .prepare();
});

interface Available {
  userId: number;
  name: string;
  labeler: string;
  hasGoldLeft: boolean | null;
}

/** The annotators who could be given real work now. Reviewers are not counted on: they have to stay free to decide. */
export function availableAnnotators(db: Db, projectId: number): Available[] {
  return presentAnnotators(db).all({ projectId }).filter(canWorkIn(db, projectId));
}

export function someoneElseCanLabel(db: Db, projectId: number, labelers: readonly string[]): boolean {
  const others = presentAnnotators(db)
    .all({ projectId })
    .filter(({ labeler }) => !labelers.includes(labeler));
  return others.some(canWorkIn(db, projectId));
}

function canWorkIn(
  db: Db,
  projectId: number,
): (member: Parameters<typeof statusOf>[0] & { userId: number }) => boolean {
  const screeningOn = screeningIsOn(db, projectId);
  const project = getProjectById(db, projectId);
  return (member) => isQualified(statusOf(member, screeningOn)) && tasksLeft(db, project, member.userId) > 0;
}

/** The admins and the project's managers and reviewers, unless they are disabled or paused. */
export function availableReviewers(db: Db, projectId: number): { labeler: string }[] {
  const isReviewer = and(inArray(role, ["reviewer", "manager"]), isNull(members.removedAt));
  return db
    .select({ labeler: users.labeler })
    .from(users)
    .leftJoin(members, and(eq(userId, users.id), eq(members.projectId, projectId)))
    .where(and(or(eq(users.isAdmin, true), isReviewer), isNull(users.disabledAt), isNull(pausedAt)))
    .all();
}
