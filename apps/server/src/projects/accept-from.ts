/** The projects that `screening.acceptFrom` names. */
import { UserError } from "@stepmark/core";
import { type Db, projects, type User } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";
import { updateAcceptedPasses } from "../quality/screening/accepted-passes.ts";
import { manages } from "../store/members.ts";
import { findProject, getProjectById, listProjects, type Project } from "../store/projects.ts";

const KEY = "screening.acceptFrom";

/** The names as the projects spell them, each once. */
export function resolveAcceptFrom(db: Db, projectId: number, names: string[]): string[] {
  const resolved = names.map((name) => {
    const source = findProject(db, name);
    if (source && source.id !== projectId) return source.name;
    throw new UserError("invalid", `There is no other project called "${name}".`).about(KEY);
  });
  return [...new Set(resolved)];
}

/** A manager may add only their own projects, and is not told whether another exists. */
export function assertMayAcceptFrom(db: Db, user: User, project: Project, names: string[]): void {
  if (user.isAdmin) return;
  for (const name of names.filter((each) => !project.settings[KEY].includes(each))) {
    const source = findProject(db, name);
    if (!source || !manages(db, source.id, user))
      throw new UserError("forbidden", `You manage no project called "${name}".`, 403).about(KEY);
  }
}

/** Follows a rename, or with null a deletion, so that a later project of that name is not taken for it. */
export function renameInAcceptFrom(db: Db, from: string, to: string | null): void {
  for (const { id, settings } of listProjects(db).filter((project) => project.settings[KEY].includes(from))) {
    const names = settings[KEY].flatMap((name) => (name === from ? (to ?? []) : name));
    db.update(projects)
      .set({ settings: sql`json_set(${projects.settings}, ${`$."${KEY}"`}, json(${JSON.stringify(names)}))` })
      .where(eq(projects.id, id))
      .run();
    updateAcceptedPasses(db, getProjectById(db, id));
  }
}
