import { UserError } from "@stepmark/core";
import { type Db, links, members, type User, users, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { logChange } from "../../store/audit-log.ts";
import { getMemberByName, updateMember } from "../../store/members.ts";
import { getProjectById, type Project } from "../../store/projects.ts";
import { getUser } from "../../store/users.ts";
import { endSignIns } from "../credentials.ts";

/** Disabling ends the person's sign-ins, stops their tokens and frees their leases. Their labels stay. */
export function setDisabled(db: Db, admin: User, name: string, disabled: boolean): void {
  write(db, () => {
    const user = getUser(db, name);
    if (user.id === admin.id)
      throw new UserError("own-account", "You cannot disable your own account. Ask another admin.", 409);
    if ((user.disabledAt !== null) === disabled) return;
    db.update(users)
      .set({ disabledAt: disabled ? Date.now() : null })
      .where(eq(users.id, user.id))
      .run();
    logChange(db, null, admin.name, "people", `${disabled ? "Disabled" : "Enabled"} ${user.name}.`);
    if (!disabled) return;
    endSignIns(db, user.id);
    db.delete(links).where(eq(links.userId, user.id)).run();
    for (const { projectId } of db.select().from(members).where(eq(members.userId, user.id)).all()) {
      withdrawFromQueue(db, getProjectById(db, projectId), user.id);
    }
  });
}

export function removeMember(db: Db, actor: string, project: Project, name: string): void {
  write(db, () => {
    if (getUser(db, name).isAdmin)
      throw new UserError("is-admin", `${name} is an admin, and so belongs to every project.`, 409);
    const member = getMemberByName(db, project.id, name);
    updateMember(db, member, { removedAt: Date.now() });
    withdrawFromQueue(db, project, member.userId);
    logChange(db, project.id, actor, "people", `Took ${member.name} off the project.`);
  });
}
