import type { GoldState, GoldUse, GoldVerdict } from "@stepmark/core";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";
import { annotationId } from "./annotations.ts";
import { users } from "./people.ts";
import { projectId } from "./projects.ts";
import { solutionId } from "./solutions.ts";

function userId() {
  return integer()
    .notNull()
    .references(() => users.id);
}

/** Earlier verdicts of a gold are in the audit log. */
export const golds = sqliteTable(
  "golds",
  {
    solutionId: solutionId().primaryKey(),
    projectId: projectId(),
    use: text().$type<GoldUse>().notNull(),
    state: text().$type<GoldState>().notNull(),
    verdict: json<GoldVerdict>().notNull(),
    /** Gold from a dispute counts towards pausing only once enough people have matched it blind. */
    onProbation: flag().notNull(),
    guidelinesVersion: integer().notNull(),
    /** The newest annotation when an admin last checked it. Only later answers can suspend it. */
    checkedAfter: integer().notNull(),
    /** Uniform in [0, 1): a random gold is the first one past a random point. */
    draw: real().notNull(),
    updatedAt: moment().notNull(),
  },
  (t) => [index("golds_bank").on(t.projectId, t.use, t.state, t.draw)],
);
export type Gold = typeof golds.$inferSelect;

export const exams = sqliteTable(
  "exams",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    projectId: projectId(),
    userId: userId(),
    /** Solution ids, in the order in which this person gets them. */
    questions: json<number[]>().notNull(),
    /** As it stood when the exam began. */
    passMark: real().notNull(),
    startedAt: moment().notNull(),
    finishedAt: moment(),
    /** Set when a retake is granted. */
    replacedAt: moment(),
  },
  (t) => [index("exams_member").on(t.projectId, t.userId)],
);
export type Exam = typeof exams.$inferSelect;

/** The first submission on each gold question, and its grade against the gold as it now stands. */
export const goldAnswers = sqliteTable(
  "gold_answers",
  {
    annotationId: annotationId().primaryKey(),
    projectId: projectId(),
    userId: userId(),
    solutionId: solutionId(),
    use: text().$type<GoldUse>().notNull(),
    examId: integer().references(() => exams.id),
    firstError: integer(),
    negativeSteps: json<number[]>().notNull(),
    agreed: flag().notNull(),
    /** Whether the annotator may see the gold's verdict. */
    released: flag().notNull(),
  },
  (t) => [
    index("gold_answers_member").on(t.projectId, t.userId, t.use),
    index("gold_answers_unreleased").on(t.projectId, t.userId, t.use).where(sql`released = 0`),
    index("gold_answers_gold").on(t.solutionId),
    index("gold_answers_exam").on(t.examId).where(sql`exam_id is not null`),
  ],
);

/** Whether two people named the same verdict on a solution, once from each side. */
export const comparisons = sqliteTable(
  "comparisons",
  {
    solutionId: solutionId(),
    projectId: projectId(),
    userId: userId(),
    /** This person's annotation. */
    annotationId: integer().notNull(),
    /** The other's labeler, who may be an imported one. */
    peer: text().notNull(),
    agreed: flag().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.solutionId, t.userId, t.peer] }),
    index("comparisons_member").on(t.projectId, t.userId, t.annotationId),
  ],
);

/** Annotations that the verdict on their solution goes against. */
export const overrules = sqliteTable(
  "overrules",
  {
    annotationId: annotationId().primaryKey(),
    solutionId: solutionId(),
    projectId: projectId(),
    userId: userId(),
  },
  (t) => [index("overrules_member").on(t.projectId, t.userId), index("overrules_solution").on(t.solutionId)],
);

/** An annotator's objection to a verdict or a gold. One per annotation. */
export const contests = sqliteTable(
  "contests",
  {
    annotationId: annotationId().primaryKey(),
    solutionId: solutionId(),
    /** Its annotation's, so that one person's contests can be found. */
    userId: integer(),
    note: text().notNull(),
    /** The verdict and its explanation as the annotator saw them. Earlier releases did not keep it. */
    contested: json<GoldVerdict>(),
    createdAt: moment().notNull(),
    answeredAt: moment(),
    answerSeenAt: moment(),
  },
  (t) => [index("contests_solution").on(t.solutionId), index("contests_user").on(t.userId)],
);

/** Whether a reviewer's blind label matched the verdict that stood when it was made. */
export const spotChecks = sqliteTable(
  "spot_checks",
  {
    annotationId: annotationId().primaryKey(),
    projectId: projectId(),
    agreed: flag().notNull(),
  },
  (t) => [index("spot_checks_project").on(t.projectId, t.agreed)],
);

/** When a solution last became finished, which says which spot checks could have drawn it. One that came finished has no row. */
export const finishes = sqliteTable("finishes", {
  solutionId: solutionId().primaryKey(),
  at: moment().notNull(),
});
