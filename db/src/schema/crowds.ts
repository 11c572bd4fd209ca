import type { CompletionCodes } from "@stepmark/core";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { json, moment } from "../columns.ts";
import { users } from "./people.ts";
import { projectId } from "./projects.ts";

/** A project has at most one that is not revoked. The others stay for the people who joined by them. */
export const joinLinks = sqliteTable("join_links", {
  id: integer().primaryKey(),
  projectId: projectId(),
  /** Stored as it is, since it is given to strangers, and the page shows it again. */
  secret: text().notNull().unique(),
  consent: text().notNull(),
  maxPeople: integer().notNull(),
  expiresAt: moment().notNull(),
  /** Null unless the crowd comes from Prolific. */
  completionCodes: json<CompletionCodes>(),
  revokedAt: moment(),
});
export type JoinLink = typeof joinLinks.$inferSelect;

/** The people who came by a join link. */
export const participants = sqliteTable(
  "participants",
  {
    projectId: projectId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    linkId: integer()
      .notNull()
      .references(() => joinLinks.id),
    /** Prolific's ids, as the address gave them. Nothing vouches for them. */
    participantId: text(),
    studyId: text(),
    submissionId: text(),
    /** The text that they agreed to. */
    consent: text().notNull(),
    joinedAt: moment().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.userId, t.projectId] }),
    uniqueIndex("participants_id").on(t.projectId, t.participantId),
    index("participants_link").on(t.linkId),
  ],
);
export type Participant = typeof participants.$inferSelect;
