/**
 * A manager is given the first link and token of an account that they create, and could keep a way in by them.
 * So the account must not gain a right that they lack until it has been reset.
 */
import { isAtLeast, type Role } from "@stepmark/core";
import { type Db, type User, users } from "@stepmark/db";
import { eq, inArray } from "drizzle-orm";
import { manages, roleIn } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";

/** Records who could get into a new account: its manager, and any manager who could get into that manager's account. */
export function noteManagersAccess(db: Db, created: User, manager: User): void {
  db.update(users)
    .set({ openToManagers: [...(manager.openToManagers ?? []), manager.id] })
    .where(eq(users.id, created.id))
    .run();
}

/** A manager who would gain a right, through this account, if it were given the role. */
export function managerWhoWouldGain(
  db: Db,
  project: Project | null,
  user: User,
  role: Role,
): User | undefined {
  if (!user.openToManagers || user.isAdmin) return undefined;
  const hasRight = (manager: User): boolean => {
    const isActive = manager.disabledAt === null;
    if (role === "admin") return isActive && manager.isAdmin;
    if (!project || isAtLeast(roleIn(db, project.id, user), role)) return true;
    return isActive && manages(db, project.id, manager);
  };
  return db
    .select()
    .from(users)
    .where(inArray(users.id, user.openToManagers))
    .all()
    .find((manager) => !hasRight(manager));
}
