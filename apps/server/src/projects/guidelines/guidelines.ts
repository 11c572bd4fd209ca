import { type Guidelines, UserError } from "@stepmark/core";
import { countRows, type Db, golds, guidelines, projects, type User, write } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { goldFilter } from "../../quality/gold/list-gold.ts";
import { logChange } from "../../store/audit-log.ts";
import { getProjectById, type Project } from "../../store/projects.ts";

export function getGuidelines(db: Db, project: Project, version = project.guidelinesVersion): Guidelines {
  const found = db
    .select()
    .from(guidelines)
    .where(and(eq(guidelines.projectId, project.id), eq(guidelines.version, version)))
    .get();
  if (!found) throw new UserError("not-found", `The guidelines have no version ${version}.`, 404);
  return found;
}

/** Adds a version, unless the text is unchanged. */
export function publishGuidelines(
  db: Db,
  author: User,
  projectId: number,
  text: string,
  basedOn?: number,
): Guidelines & { goldToConfirm: number } {
  return write(db, () => {
    const current = getGuidelines(db, getProjectById(db, projectId));
    if (text !== current.text) {
      if (basedOn !== undefined && basedOn !== current.version) {
        throw new UserError(
          "guidelines-changed",
          `Someone has published version ${current.version} since you began. Copy your text, reload, and merge the two.`,
          409,
        );
      }
      const version = current.version + 1;
      db.insert(guidelines)
        .values({ projectId, version, text, authorId: author.id, createdAt: Date.now() })
        .run();
      db.update(projects).set({ guidelinesVersion: version }).where(eq(projects.id, projectId)).run();
      logChange(db, projectId, author.name, "settings", `Published version ${version} of the guidelines.`);
    }
    const project = getProjectById(db, projectId);
    const goldToConfirm = countRows(db, golds, goldFilter(project, "unconfirmed"));
    return { ...getGuidelines(db, project), goldToConfirm };
  });
}
