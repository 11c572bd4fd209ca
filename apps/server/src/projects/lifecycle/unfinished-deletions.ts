import { UserError } from "@stepmark/core";
import { type Db, instance } from "@stepmark/db";
import { and, eq, like } from "drizzle-orm";
import { getProject, getProjectById, type Project } from "../../store/projects.ts";

const PREFIX = "deleting-project-";

/** The name that a project had, if its deletion has begun. */
export function formerNameOf(db: Db, { id }: Project): string | null {
  return (
    db
      .select()
      .from(instance)
      .where(eq(instance.key, PREFIX + id))
      .get()?.value ?? null
  );
}

export function noteDeletion(db: Db, { id, name }: Project): void {
  db.insert(instance)
    .values({ key: PREFIX + id, value: name })
    .run();
}

export function forgetDeletion(db: Db, { id }: Project): void {
  db.delete(instance)
    .where(eq(instance.key, PREFIX + id))
    .run();
}

/** Also finds a half-deleted project by its former name, so that the same command finishes the work. */
export function getProjectToDelete(db: Db, name: string): Project {
  const begun = db
    .select()
    .from(instance)
    .where(and(like(instance.key, `${PREFIX}%`), eq(instance.value, name)))
    .get();
  return begun ? getProjectById(db, Number(begun.key.slice(PREFIX.length))) : getProject(db, name);
}

export function assertNotBeingDeleted(db: Db, project: Project): void {
  if (formerNameOf(db, project) !== null) {
    throw new UserError(
      "being-deleted",
      "This project's deletion has begun, and part of it is gone. Delete it again to finish.",
      409,
    );
  }
}
