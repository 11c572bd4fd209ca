import { UserError } from "@stepmark/core";
import { type Db, projects, type User, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { logChange } from "../../store/audit-log.ts";
import { manages } from "../../store/members.ts";
import {
  findProject,
  findRenamedProject,
  getProjectById,
  isSameName,
  listProjects,
  type Project,
} from "../../store/projects.ts";
import { renameInAcceptFrom } from "../accept-from.ts";
import { assertNotBeingDeleted } from "./unfinished-deletions.ts";

/**
 * Links and scripts may still use a project's former name, so only someone who manages that project may give the name
 * to another. The refusal does not say whether the name is in use now.
 */
export function assertMayTakeName(db: Db, user: User, name: string): void {
  const holder = findProject(db, name) ?? findRenamedProject(db, name);
  if (holder && !manages(db, holder.id, user))
    throw new UserError("name-taken", `The name "${name}" is taken. Choose another name.`, 409).about("name");
}

export function renameProject(db: Db, actor: string, project: Project, name: string): Project {
  return write(db, () => {
    assertNotBeingDeleted(db, project);
    const holder = findProject(db, name);
    if (holder && holder.id !== project.id)
      throw new UserError(
        "name-taken",
        `Another project is called "${holder.name}". Choose another name.`,
        409,
      ).about("name");
    if (name !== project.name) {
      forgetFormerName(db, project.name);
      const formerNames = [...new Set([...(project.formerNames ?? []), project.name])];
      db.update(projects).set({ name, formerNames }).where(eq(projects.id, project.id)).run();
      renameInAcceptFrom(db, project.name, name);
      logChange(db, project.id, actor, "settings", `Renamed the project from ${project.name} to ${name}.`);
    }
    return getProjectById(db, project.id);
  });
}

/** A former name leads to the project that had it last. */
function forgetFormerName(db: Db, name: string): void {
  for (const { id, formerNames } of listProjects(db)) {
    const kept = formerNames?.filter((each) => !isSameName(each, name));
    if (kept?.length !== formerNames?.length)
      db.update(projects).set({ formerNames: kept }).where(eq(projects.id, id)).run();
  }
}

/** An archived project gives out no tasks. Those already claimed can still be submitted. */
export function setArchived(db: Db, actor: string, project: Project, archived: boolean): void {
  write(db, () => {
    assertNotBeingDeleted(db, project);
    if (archived === (getProjectById(db, project.id).archivedAt !== null)) return;
    db.update(projects)
      .set({ archivedAt: archived ? Date.now() : null })
      .where(eq(projects.id, project.id))
      .run();
    logChange(db, project.id, actor, "settings", `${archived ? "Archived" : "Restored"} the project.`);
  });
}
