import type {
  CarriedRules,
  GoldUse,
  GoldVerdict,
  Image,
  JsonObject,
  Placement,
  ReviewReason,
  SolutionState,
  StepRecord,
  ToolDefinition,
} from "@stepmark/core";
import { sql } from "drizzle-orm";
import { blob, index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";
import { projectId } from "./projects.ts";

/** Every imported row names its import, and is invisible while that import is hidden. */
export const imports = sqliteTable(
  "imports",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    projectId: projectId(),
    jobId: text(),
    fileName: text().notNull(),
    fileHash: text().notNull(),
    hidden: flag().notNull(),
    createdAt: moment().notNull(),
  },
  (t) => [index("imports_hidden").on(t.hidden, t.projectId)],
);

export function importId() {
  return integer().references(() => imports.id);
}

export const problems = sqliteTable(
  "problems",
  {
    id: integer().primaryKey(),
    projectId: projectId(),
    importId: importId(),
    /** Of the text and the pictures, which are a problem's identity. */
    hash: blob({ mode: "buffer" }).notNull(),
    expectedAnswer: text(),
    text: text().notNull(),
    referenceSolution: text(),
    images: json<Image[]>(),
  },
  (t) => [uniqueIndex("problems_identity").on(t.projectId, t.hash), index("problems_import").on(t.importId)],
);

/** Kept narrow, since every claim and submit rewrites a row. The text is in `solutionSteps`. */
export const solutions = sqliteTable(
  "solutions",
  {
    id: integer().primaryKey(),
    projectId: projectId(),
    importId: importId(),
    problemId: integer()
      .notNull()
      .references(() => problems.id),
    /** Of the problem and the steps, which are a solution's identity. */
    hash: blob({ mode: "buffer" }).notNull(),
    stepCount: integer().notNull(),
    /** Whether the final answer is right. Null where that is not known. */
    isCorrect: flag(),
    /** Uniform in [0, 1). Solutions under `auditShare` are audited. */
    draw: real().notNull(),

    // Set by admins and imports.
    placement: text().$type<Placement>().notNull(),
    generation: integer(),
    /** A relabel opens a new round. Only the current round's annotations vote. */
    round: integer().notNull(),
    prioritised: flag().notNull(),
    /** Settings that came with it from another project. They override this project's until it is relabelled. */
    ownSettings: json<CarriedRules>(),

    // What follows from the above and the annotations. `recomputeSolutionState` works it out.
    state: text().$type<SolutionState>().notNull(),
    /** The consensus, once there is one. */
    firstError: integer(),
    /** Whether the current round's annotators have named different verdicts. */
    disagreed: flag().notNull(),
    reviewReason: text().$type<ReviewReason>(),
    /** Set while another person may claim the solution. Claims go by partition, then position. */
    queuePartition: integer("lane"),
    position: integer(),
  },
  (t) => [
    uniqueIndex("solutions_identity").on(t.projectId, t.hash),
    index("solutions_queue").on(t.projectId, t.queuePartition, t.position).where(sql`lane is not null`),
    index("solutions_shuffled").on(t.projectId, t.queuePartition, t.draw).where(sql`lane is not null`),
    index("solutions_pilot").on(t.projectId, t.state).where(sql`placement = 'pilot'`),
    index("solutions_state").on(t.projectId, t.state, t.importId),
    index("solutions_review").on(t.projectId, t.reviewReason).where(sql`review_reason is not null`),
    index("solutions_project").on(t.projectId),
    index("solutions_problem").on(t.problemId),
    index("solutions_import").on(t.importId),
  ],
);
export type Solution = typeof solutions.$inferSelect;

export function solutionId() {
  return integer()
    .notNull()
    .references(() => solutions.id, { onDelete: "cascade" });
}

export const solutionSteps = sqliteTable("solution_steps", {
  solutionId: solutionId().primaryKey(),
  steps: json<StepRecord[]>().notNull(),
  tools: json<ToolDefinition[]>(),
  patch: text(),
});

export const samples = sqliteTable(
  "samples",
  {
    id: integer().primaryKey(),
    projectId: projectId(),
    importId: importId(),
    problemId: integer()
      .notNull()
      .references(() => problems.id),
    /** Null for a problem that was imported on its own. */
    solutionId: integer().references(() => solutions.id, { onDelete: "cascade" }),
    /** The file's `id`, else one made of the file's hash and the position. */
    key: text().notNull(),
    answer: text(),
    isCorrect: flag(),
    verifierScore: real(),
    /** Only where the file disagrees with the stored problem. */
    expectedAnswer: text(),
    metadata: json<JsonObject>().notNull(),
    extra: json<JsonObject>(),
    /** A gold verdict that the file held, kept even when the import made no gold of it. */
    gold: json<GoldVerdict & { use?: GoldUse }>(),
  },
  (t) => [
    uniqueIndex("samples_identity").on(t.projectId, t.key),
    index("samples_solution").on(t.solutionId),
    index("samples_problem").on(t.problemId),
    index("samples_import").on(t.importId),
  ],
);

/** A decision about a stored solution. An empty one only asks for its state to be worked out again. */
export interface SolutionChange {
  placement?: Placement;
  newRound?: true;
  prioritised?: boolean;
  generation?: number;
  gold?: GoldVerdict & { use: GoldUse };
  /** Grades it again, since its problem's expected answer has changed. */
  regrade?: true;
  /** Settings that an admin has changed, for which the solution no longer keeps a value of its own. */
  dropSettings?: string[];
  // These fill in what the stored solution lacks.
  isCorrect?: boolean;
  expectedAnswer?: string;
  referenceSolution?: string;
  steps?: StepRecord[];
}

/** Changes that are decided and durable, and are carried out in short batches, oldest first. */
export const pendingChanges = sqliteTable(
  "pending_changes",
  {
    id: integer().primaryKey(),
    solutionId: solutionId(),
    importId: importId(),
    change: json<SolutionChange>().notNull(),
  },
  (t) => [index("pending_changes_solution").on(t.solutionId), index("pending_changes_import").on(t.importId)],
);
