/**
 * Running totals, so that a page never counts a project's rows. Triggers keep them (see the migration
 * `counts_and_search`), and a migration that rebuilds `solutions` or `annotations` has to create those again.
 * They are by import, with 0 for none, so that hiding an import takes its rows out of the totals too.
 */
import type { FinishReason, SolutionState } from "@stepmark/core";
import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { projectId } from "./projects.ts";

export const solutionCounts = sqliteTable(
  "solution_counts",
  {
    projectId: projectId(),
    importId: integer().notNull(),
    state: text().$type<SolutionState>().notNull(),
    n: integer().notNull(),
  },
  (t) => [primaryKey({ columns: [t.projectId, t.importId, t.state] })],
);

/** Annotations of the kind `work`. */
export const workCounts = sqliteTable(
  "work_counts",
  {
    projectId: projectId(),
    importId: integer().notNull(),
    finishReason: text().$type<FinishReason>().notNull(),
    n: integer().notNull(),
  },
  (t) => [primaryKey({ columns: [t.projectId, t.importId, t.finishReason] })],
);
