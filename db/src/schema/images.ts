import { blob, index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { projectId } from "./projects.ts";
import { importId, problems, solutionId, solutions } from "./solutions.ts";

/** Each picture once, whichever projects have it. A trigger deletes it with its last use. */
export const images = sqliteTable("images", {
  id: integer().primaryKey(),
  /** Of the bytes, in hex. Problems and steps name the picture by it. */
  hash: text().notNull().unique(),
  mediaType: text().notNull(),
  bytes: blob({ mode: "buffer" }).notNull(),
});

/** A picture's use by a problem, or by a solution's steps. */
export const imageUses = sqliteTable(
  "image_uses",
  {
    id: integer().primaryKey(),
    projectId: projectId(),
    /** The solution's. A problem's use has none, since a problem can outlive its import. */
    importId: importId(),
    imageId: integer()
      .notNull()
      .references(() => images.id),
    problemId: integer().references(() => problems.id, { onDelete: "cascade" }),
    solutionId: integer().references(() => solutions.id, { onDelete: "cascade" }),
  },
  (t) => [
    index("image_uses_image").on(t.imageId),
    index("image_uses_problem").on(t.problemId, t.imageId),
    index("image_uses_solution").on(t.solutionId, t.imageId),
    index("image_uses_import").on(t.importId),
  ],
);

/** Traces from before pictures were stored, which may hold some among their unknown keys. The upgrade empties it. */
export const unliftedImages = sqliteTable("unlifted_images", { solutionId: solutionId().primaryKey() });
