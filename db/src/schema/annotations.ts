import type { AnnotationKind, Draft, FinishReason, JsonObject, Labels, Standing } from "@stepmark/core";
import { sql } from "drizzle-orm";
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";
import { users } from "./people.ts";
import { projectId } from "./projects.ts";
import { importId, solutionId } from "./solutions.ts";

export const assignments = sqliteTable(
  "assignments",
  {
    id: integer().primaryKey(),
    /** What the annotator sees: random, so that it says nothing of the solution or of gold. */
    publicId: text().notNull().unique(),
    projectId: projectId(),
    solutionId: solutionId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    kind: text().$type<Exclude<AnnotationKind, "review" | "model">>().notNull(),
    /** The solution's round for work, the exam's id for screening, and otherwise 0. */
    round: integer().notNull(),
    /** A released assignment holds no place in the overlap, but may still be submitted. */
    state: text({ enum: ["open", "submitted", "released"] }).notNull(),
    tieBreak: flag().notNull(),
    unchecked: flag().notNull(),
    /** The scorer whose suggestions come with it. Decided once, when it is leased. */
    suggestedBy: text(),
    claimedAt: moment().notNull(),
    renewedAt: moment().notNull(),
    draft: json<Draft>(),
  },
  (t) => [
    uniqueIndex("assignments_once").on(t.solutionId, t.userId, t.kind, t.round),
    index("assignments_held").on(t.userId, t.projectId).where(sql`state = 'open'`),
    index("assignments_expiry").on(t.projectId, t.renewedAt).where(sql`state = 'open'`),
  ],
);
export type Assignment = typeof assignments.$inferSelect;

/** Matches all but plain tasks: uncorrected, counted real work with a verdict. The time report sums those, and reads only these one by one. */
export const isUnusual = sql`user_id is not null and not (kind = 'work' and revision = 1 and standing = 'counted' and finish_reason <> 'give_up' and finish_reason <> 'bad_problem')`;

export const annotations = sqliteTable(
  "annotations",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    projectId: projectId(),
    solutionId: solutionId(),
    importId: importId(),
    assignmentId: integer().references(() => assignments.id, { onDelete: "cascade" }),
    /** Null for an imported annotation. */
    userId: integer().references(() => users.id),
    labeler: text().notNull(),
    kind: text().$type<AnnotationKind>().notNull(),
    round: integer().notNull(),
    generation: integer(),
    standing: text().$type<Standing>().notNull(),
    tieBreak: flag().notNull(),
    unchecked: flag().notNull(),
    /** The scorer whose suggestions the annotator saw. A name, since the record outlives the scorer. */
    suggestedBy: text(),
    /** An imported annotation's identity: the hash of its whole content. */
    hash: blob({ mode: "buffer" }),
    createdAt: moment().notNull(),
    /** Set once the annotator has been shown the verdict on the solution, which ends corrections. */
    verdictShownAt: moment(),
    /** Whether the first revision took less time than reading it would. */
    tooFast: flag().notNull(),

    // The newest revision's number and a summary of it.
    revision: integer().notNull(),
    finishReason: text().$type<FinishReason>().notNull(),
    firstError: integer(),
    activeMs: integer(),
    /** The ratings given to any step, as a bit each: 1 for negative, 2 for neutral and 4 for positive. */
    ratingBits: integer().notNull().default(0),
  },
  (t) => [
    uniqueIndex("annotations_assignment").on(t.assignmentId).where(sql`assignment_id is not null`),
    index("annotations_solution").on(t.solutionId),
    index("annotations_project").on(t.projectId),
    // The columns after the third let the time report read these two alone.
    index("annotations_user")
      .on(t.userId, t.projectId, t.createdAt, t.activeMs)
      .where(sql`user_id is not null`),
    index("annotations_unusual")
      .on(t.userId, t.projectId, t.createdAt, t.activeMs, t.kind, t.revision, t.finishReason, t.standing)
      .where(isUnusual),
    index("annotations_held").on(t.projectId, t.userId).where(sql`standing = 'held'`),
    index("annotations_import").on(t.importId).where(sql`import_id is not null`),
  ],
);
export type Annotation = typeof annotations.$inferSelect;

export function annotationId() {
  return integer()
    .notNull()
    .references(() => annotations.id, { onDelete: "cascade" });
}

/** Append-only: a correction is a new row. */
export const revisions = sqliteTable(
  "revisions",
  {
    annotationId: annotationId(),
    number: integer().notNull(),
    submissionId: text(),
    /** In PRM800K's spelling, or as an imported file had it. */
    timestamp: text().notNull(),
    /** All the time spent on the annotation up to this revision. */
    activeMs: integer(),
    guidelinesVersion: integer(),
    labels: json<Labels>().notNull(),
    /** What only the imported file's format can say. */
    source: json<JsonObject>(),
  },
  (t) => [
    primaryKey({ columns: [t.annotationId, t.number] }),
    index("revisions_corrected").on(t.annotationId).where(sql`number = 2`),
  ],
);
