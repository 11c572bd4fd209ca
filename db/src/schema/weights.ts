import type { Crowd, LabelerWeight } from "@stepmark/core";
import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { json, moment } from "../columns.ts";
import { cascadingProjectId } from "./projects.ts";
import { solutionId } from "./solutions.ts";

/** A project's newest fit of weighted consensus. */
export const weightFits = sqliteTable("weight_fits", {
  projectId: cascadingProjectId().primaryKey(),
  crowd: json<Crowd>().notNull(),
  /** The `projectStamp` that it was fitted at. Null until every solution has been judged by it. */
  stamp: text(),
  /** The ids of the finished solutions that it is least sure of, least first. */
  leastSure: json<number[]>().notNull(),
  fittedAt: moment().notNull(),
  tookMs: integer().notNull(),
});

export const labelerWeights = sqliteTable(
  "labeler_weights",
  { projectId: cascadingProjectId(), labeler: text().notNull(), weight: json<LabelerWeight>().notNull() },
  (t) => [primaryKey({ columns: [t.projectId, t.labeler] })],
);

/** The solutions that an admin sent to review as the least sure. A request holds for one round. */
export const reviewRequests = sqliteTable("review_requests", {
  solutionId: solutionId().primaryKey(),
  round: integer().notNull(),
});
