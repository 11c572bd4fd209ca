import { type Role, UserError } from "@stepmark/core";
import { countRows, type Db, members, type User, users } from "@stepmark/db";
import { and, eq, isNull, ne } from "drizzle-orm";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { roleIn, updateMember } from "../../store/members.ts";
import { getProjectById, type Project } from "../../store/projects.ts";

/** The role that someone with an account has now, or null if they have none here. */
export function presentRole(db: Db, project: Project | null, user: User): Role | null {
  if (user.isAdmin) return "admin";
  return project && roleIn(db, project.id, user);
}

/** Refuses, saying whose role would change and how, and what else would follow, so that the admin can be asked first. */
export function assertNoRoleChanges(
  db: Db,
  project: Project | null,
  known: User[],
  role: Role,
  consequences: string[],
): void {
  const an = (each: Role): string => `${each.startsWith("a") ? "an" : "a"} ${each}`;
  const changes = known
    .flatMap((user) => {
      const from = presentRole(db, project, user);
      if (from === role) return [];
      if (from === null)
        return role === "admin" ? `${user.name} has an account already, and would become an admin.` : [];
      return `${user.name} is ${an(from)}, and would become ${an(role)}.`;
    })
    .concat(consequences);
  if (changes.length > 0) throw new UserError("role-change", changes.join("\n"), 409);
}

/** Takes an admin's role away, with their place on the other projects where that was all they had. */
export function endAdminRole(db: Db, user: User, staysOn: Project): void {
  if (
    countRows(db, users, and(eq(users.isAdmin, true), isNull(users.disabledAt), ne(users.id, user.id))) === 0
  )
    throw new UserError(
      "is-admin",
      `${user.name} is the last admin. Make someone else an admin first.`,
      409,
    ).about("names");
  db.update(users).set({ isAdmin: false }).where(eq(users.id, user.id)).run();
  const elsewhere = and(
    eq(members.userId, user.id),
    eq(members.role, "admin"),
    ne(members.projectId, staysOn.id),
  );
  for (const member of db.select().from(members).where(elsewhere).all()) {
    updateMember(db, member, { role: "annotator", removedAt: Date.now() });
    withdrawFromQueue(db, getProjectById(db, member.projectId), user.id);
  }
}
