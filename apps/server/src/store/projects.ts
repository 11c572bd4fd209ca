import { DEFAULT_SETTINGS, type Settings, UserError } from "@stepmark/core";
import { type Db, param, prepared, projects } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";

type Row = typeof projects.$inferSelect;

/** A project with all its settings filled in. */
export type Project = Omit<Row, "settings" | "queuePosition" | "correctionCount"> & { settings: Settings };

function toProject(row: Row): Project {
  return { ...row, settings: { ...DEFAULT_SETTINGS, ...row.settings } };
}

const byName = prepared((db) =>
  db
    .select()
    .from(projects)
    .where(sql`${projects.name} = ${param("name")} collate nocase`)
    .prepare(),
);
const byId = prepared((db) =>
  db
    .select()
    .from(projects)
    .where(eq(projects.id, param("id")))
    .prepare(),
);

export function findProject(db: Db, name: string): Project | undefined {
  const row = byName(db).get({ name: name.trim().normalize("NFC") });
  return row && toProject(row);
}

/** The project that used to have this name, unless another has it now. */
export function findRenamedProject(db: Db, name: string): Project | undefined {
  if (findProject(db, name)) return undefined;
  return listProjects(db).find(({ formerNames }) => formerNames?.some((each) => isSameName(each, name)));
}

export function isSameName(stored: string, given: string): boolean {
  return stored.toLowerCase() === given.trim().normalize("NFC").toLowerCase();
}

export function listProjects(db: Db): Project[] {
  return db.select().from(projects).orderBy(projects.name).all().map(toProject);
}

/** For admins and the command line: a failure names the projects that there are. */
export function getProject(db: Db, name: string): Project {
  const project = findProject(db, name);
  if (project) return project;
  const names = listProjects(db).map((each) => each.name);
  const remedy =
    names.length > 0
      ? `The projects are: ${names.join(", ")}.`
      : "Create one with `stepmark project create`, or check --data.";
  throw new UserError("not-found", `There is no project called "${name}". ${remedy}`, 404);
}

export function getProjectById(db: Db, id: number): Project {
  const row = byId(db).get({ id });
  if (!row) throw new UserError("not-found", "This project has been deleted.", 404);
  return toProject(row);
}
