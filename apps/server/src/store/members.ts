import { isAtLeast, type Me, type ProlificIds, type Role, UserError } from "@stepmark/core";
import {
  type Db,
  type Member,
  members,
  param,
  participants,
  prepared,
  projects,
  type User,
  users,
} from "@stepmark/db";
import { and, eq, getTableColumns, isNotNull, isNull, type SQL } from "drizzle-orm";
import { getUser } from "./users.ts";

export type NamedMember = Member & { name: string; labeler: string; disabledAt: number | null };

const named = {
  ...getTableColumns(members),
  name: users.name,
  labeler: users.labeler,
  disabledAt: users.disabledAt,
};

const byKey = prepared((db) =>
  db
    .select(named)
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .where(and(eq(members.projectId, param("projectId")), eq(members.userId, param("userId"))))
    .prepare(),
);

export function findMember(db: Db, projectId: number, userId: number): NamedMember | undefined {
  return byKey(db).get({ projectId, userId });
}

export function getMemberByName(db: Db, projectId: number, name: string): NamedMember {
  const member = findMember(db, projectId, getUser(db, name).id);
  if (!member) throw new UserError("not-found", `${name} is not a member of this project.`, 404);
  return member;
}

/** Everyone who is or was on the project. */
export function listMembers(db: Db, projectId: number, where?: SQL): NamedMember[] {
  return db
    .select(named)
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .where(and(eq(members.projectId, projectId), where))
    .orderBy(members.userId)
    .all();
}

export function isPresent(member: NamedMember): boolean {
  return member.removedAt === null && member.disabledAt === null;
}

export function updateMember(
  db: Db,
  { projectId, userId }: Pick<Member, "projectId" | "userId">,
  values: Partial<Member>,
): void {
  db.update(members)
    .set(values)
    .where(and(eq(members.projectId, projectId), eq(members.userId, userId)))
    .run();
}

export function setMembership(db: Db, projectId: number, userId: number, role: Role): void {
  db.insert(members)
    .values({ projectId, userId, role, joinedAt: Date.now(), cursors: {} })
    .onConflictDoUpdate({ target: [members.projectId, members.userId], set: { role, removedAt: null } })
    .run();
}

/** An admin belongs to every project, and gets a row the first time they label in one. */
export function memberFor(db: Db, projectId: number, user: User): NamedMember {
  let member = findMember(db, projectId, user.id);
  if (user.isAdmin && (member?.role !== "admin" || member.removedAt !== null)) {
    setMembership(db, projectId, user.id, "admin");
    member = findMember(db, projectId, user.id);
  }
  if (member?.removedAt !== null)
    throw new UserError("forbidden", "You are no longer a member of this project.", 403);
  return member;
}

export function roleIn(db: Db, projectId: number, user: User): Role | null {
  const member = findMember(db, projectId, user.id);
  return member?.removedAt === null ? member.role : null;
}

export function manages(db: Db, projectId: number, user: User): boolean {
  return user.isAdmin || isAtLeast(roleIn(db, projectId, user), "manager");
}

export function projectsOf(db: Db, user: User): Me["projects"] {
  return db
    .select({ name: projects.name, archivedAt: projects.archivedAt, role: members.role })
    .from(projects)
    .leftJoin(
      members,
      and(eq(members.projectId, projects.id), eq(members.userId, user.id), isNull(members.removedAt)),
    )
    .orderBy(projects.name)
    .all()
    .flatMap(({ name, archivedAt, role }) => {
      const actingAs = user.isAdmin ? "admin" : role;
      return actingAs ? [{ name, role: actingAs, archived: archivedAt !== null }] : [];
    });
}

/** The ids of the people who came from Prolific, by their names. */
export function prolificIdsOf(db: Db, projectId: number): Map<string, ProlificIds> {
  const { participantId, studyId, submissionId } = participants;
  const rows = db
    .select({ name: users.name, participantId, studyId, submissionId })
    .from(participants)
    .innerJoin(users, eq(users.id, participants.userId))
    .where(and(eq(participants.projectId, projectId), isNotNull(participantId)))
    .all();
  return new Map(rows.map(({ name, ...ids }) => [name, ids]));
}
