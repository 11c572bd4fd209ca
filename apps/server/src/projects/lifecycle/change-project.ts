import { UserError } from "@stepmark/core";
import { type Db, projects, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { logChange } from "../../store/audit-log.ts";
import { findProject, getProjectById, type Project } from "../../store/projects.ts";
import { renameInAcceptFrom } from "../accept-from.ts";
import { assertNotBeingDeleted } from "./unfinished-deletions.ts";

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
      const formerNames = [...new Set([...(project.formerNames ?? []), project.name])];
      db.update(projects).set({ name, formerNames }).where(eq(projects.id, project.id)).run();
      renameInAcceptFrom(db, project.name, name);
      logChange(db, project.id, actor, "settings", `Renamed the project from ${project.name} to ${name}.`);
    }
    return getProjectById(db, project.id);
  });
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
