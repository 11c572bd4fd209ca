import { integer, sqliteTable } from "drizzle-orm/sqlite-core";
import { json } from "../columns.ts";
import { projectId } from "./projects.ts";
import type { SolutionChange } from "./solutions.ts";

/**
 * A decision about up to a thousand solutions, which becomes a pending change for each when its turn comes. Storing a
 * row for each solution at once would hold the write lock for as long as the project is large.
 */
export const changeRequests = sqliteTable("change_requests", {
  id: integer().primaryKey(),
  projectId: projectId(),
  firstId: integer().notNull(),
  lastId: integer().notNull(),
  /** Which solutions of that range: those listed, or those that are labelled or leased. */
  scope: json<number[] | "started" | "started-outside-pool">().notNull(),
  change: json<SolutionChange>().notNull(),
});
