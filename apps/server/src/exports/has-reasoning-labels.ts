import { rulesOf } from "@stepmark/core";
import { annotations, type Db, revisions, visible } from "@stepmark/db";
import { and, eq, or, sql } from "drizzle-orm";
import { newestRevision } from "../store/annotations.ts";
import type { Project } from "../store/projects.ts";

/** Whether a project asks for links, step tags or bulk ratings, or holds some from an import or from earlier settings. */
export function hasReasoningLabels(db: Db, project: Project): boolean {
  const { links, tags, bulkRating } = rulesOf(project);
  if (links || tags.length > 0 || bulkRating) return true;
  const holdsOne = ["followsFrom", "corrects", "tags", "bulk"].map(
    (key) => sql`instr(${revisions.labels}, ${`"${key}":`})`,
  );
  const found = db
    .select({ id: annotations.id })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .where(and(eq(annotations.projectId, project.id), visible(annotations), or(...holdsOne)))
    .limit(1)
    .get();
  return found !== undefined;
}
