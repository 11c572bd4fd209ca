import type { JsonObject, PresetName, Protocol, Role, Settings } from "@stepmark/core";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";
import { users } from "./people.ts";

export const projects = sqliteTable(
  "projects",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    name: text().notNull(),
    /** What it was called before, so that whoever asks for an old name can be told the new one. */
    formerNames: json<string[]>(),
    protocol: text().$type<Protocol>().notNull(),
    /** The kind of work that it was created for. Its settings and guidelines may have changed since. */
    preset: text().$type<PresetName>(),
    /** Only what differs from the defaults. */
    settings: json<Partial<Settings>>().notNull(),
    guidelinesVersion: integer().notNull().default(1),
    /** The last position given out in the queue. It only grows, which is what makes cursors safe. */
    queuePosition: integer().notNull().default(0),
    createdAt: moment().notNull(),
    archivedAt: moment(),
    /** Goes up with each correction of an annotation, which tells stored reports that they are out of date. */
    correctionCount: integer().notNull().default(0),
  },
  (t) => [uniqueIndex("projects_name").on(sql`${t.name} collate nocase`)],
);

export function projectId() {
  return integer()
    .notNull()
    .references(() => projects.id);
}

/** For rows that are deleted with their project. */
export function cascadingProjectId() {
  return integer()
    .notNull()
    .references(() => projects.id, { onDelete: "cascade" });
}

export const members = sqliteTable(
  "members",
  {
    projectId: projectId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    role: text().$type<Role>().notNull(),
    joinedAt: moment().notNull(),
    /** The row outlives a removal, so that rejoining clears no pause. */
    removedAt: moment(),
    /** For each partition of the queue, the position up to which nothing is left for this person. */
    cursors: json<Record<string, number>>().notNull(),
    guidelinesSeen: integer(),
    /** The outcome of the newest exam. Null before it is finished, and again once a retake is granted. */
    screening: text({ enum: ["passed", "failed", "exempt"] }),
    /** The project whose exam gave that pass, if it was not this one's. */
    passedIn: integer(),
    /** The sequential test over hidden gold. It reads the annotations after `testStartsAfter`. */
    cusum: real().notNull().default(0),
    testStartsAfter: integer().notNull().default(0),
    /** Whether this person has unseen hidden gold. Null when it must be looked up again. */
    hasGoldLeft: flag(),
    pausedAt: moment(),
    pause: json<Pause>(),
  },
  (t) => [primaryKey({ columns: [t.projectId, t.userId] }), index("members_user").on(t.userId)],
);
export type Member = typeof members.$inferSelect;

/** The evidence at the moment of a pause. */
export interface Pause {
  cause: "gold" | "peers" | "admin";
  agreed: number;
  of: number;
  note?: string;
}

export const guidelines = sqliteTable(
  "guidelines",
  {
    projectId: projectId(),
    version: integer().notNull(),
    text: text().notNull(),
    authorId: integer().references(() => users.id),
    createdAt: moment().notNull(),
  },
  (t) => [primaryKey({ columns: [t.projectId, t.version] })],
);

export const auditLog = sqliteTable(
  "audit_log",
  {
    id: integer().primaryKey(),
    /** Null for what concerns the whole installation. */
    projectId: integer().references(() => projects.id),
    /** A person's name, "command line" or "Stepmark". */
    actor: text().notNull(),
    topic: text({ enum: ["status", "gold", "settings", "data", "people", "review"] }).notNull(),
    summary: text().notNull(),
    /** The values before and after, where there are any. */
    detail: json<JsonObject>(),
    at: moment().notNull(),
  },
  (t) => [index("audit_log_project").on(t.projectId)],
);
