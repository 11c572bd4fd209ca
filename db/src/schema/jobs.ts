import type { FieldError, JobKind, JobState } from "@stepmark/core";
import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";
import { projectId, projects } from "./projects.ts";

export const jobs = sqliteTable(
  "jobs",
  {
    id: text().primaryKey(),
    projectId: integer().references(() => projects.id),
    kind: text().$type<JobKind>().notNull(),
    actor: text().notNull(),
    input: json<unknown>().notNull(),
    state: text().$type<JobState>().notNull(),
    /** From 0 to 1. */
    progress: real().notNull(),
    activity: text().notNull(),
    cancelAsked: flag().notNull(),
    result: json<unknown>(),
    error: json<{ code: string; message: string; status?: number; fields?: FieldError[] }>(),
    createdAt: moment().notNull(),
    finishedAt: moment(),
  },
  (t) => [index("jobs_project").on(t.projectId, t.kind, t.createdAt), index("jobs_state").on(t.state)],
);
export type JobRow = typeof jobs.$inferSelect;

/** The newest result of each heavy report, which pages show at once, with its age. */
export const reports = sqliteTable(
  "reports",
  {
    projectId: projectId(),
    name: text().notNull(),
    /** The project's `projectStamp` when the report was computed. The report is stale once that differs. */
    stamp: text().notNull(),
    computedAt: moment().notNull(),
    tookMs: integer().notNull(),
    value: json<unknown>().notNull(),
    /** The lists that grow with the project, by name. They are read a page at a time. */
    lists: json<Record<string, unknown[]>>(),
  },
  (t) => [primaryKey({ columns: [t.projectId, t.name] })],
);

/** Export files in the data folder. One with a name is kept; the others last a day. */
export const exportFiles = sqliteTable(
  "export_files",
  {
    id: text().primaryKey(),
    projectId: projectId(),
    name: text(),
    fileName: text().notNull(),
    mediaType: text().notNull(),
    bytes: integer().notNull(),
    sha256: text().notNull(),
    description: text().notNull(),
    createdAt: moment().notNull(),
  },
  (t) => [index("export_files_project").on(t.projectId, t.createdAt)],
);
