import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";
import { ratingProbsColumn } from "../rating-probs-column.ts";
import { projectId, projects } from "./projects.ts";
import { importId, problems, samples, solutionId } from "./solutions.ts";

/** A named source of model scores. Scores are never annotations. */
export const scorers = sqliteTable(
  "scorers",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    projectId: projectId(),
    /** The import that created it, if one did. */
    importId: importId(),
    name: text().notNull(),
    kind: text({ enum: ["imported", "judge", "rollouts", "reward"] }).notNull(),
    createdAt: moment().notNull(),
  },
  (t) => [uniqueIndex("scorers_name").on(t.projectId, t.name)],
);
export type Scorer = typeof scorers.$inferSelect;

/** What one scorer says of one sample. A list has an entry for each step, which is null for context. */
export const scores = sqliteTable(
  "scores",
  {
    id: integer().primaryKey(),
    scorerId: integer()
      .notNull()
      .references(() => scorers.id),
    sampleId: integer()
      .notNull()
      .references(() => samples.id, { onDelete: "cascade" }),
    importId: importId(),
    prmScore: real(),
    ormScore: real(),
    predictedFirstError: integer(),
    /** The chance that each step is right. */
    stepScores: json<(number | null)[]>(),
    ratingProbs: ratingProbsColumn(),
    /** A judge's reason for each step's score. */
    rationales: json<(string | null)[]>(),
  },
  (t) => [
    uniqueIndex("scores_sample").on(t.sampleId, t.scorerId),
    index("scores_scorer").on(t.scorerId),
    index("scores_import").on(t.importId),
  ],
);

/** Problems set aside for good: never actively selected, and never in a training export. */
export const heldOutProblems = sqliteTable(
  "held_out_problems",
  {
    problemId: integer()
      .primaryKey()
      .references(() => problems.id, { onDelete: "cascade" }),
    projectId: projectId(),
  },
  (t) => [index("held_out_problems_project").on(t.projectId)],
);

/** The score for which a solution was last selected: its `pre_generated_verifier_score` in exports. */
export const selections = sqliteTable("selections", {
  solutionId: solutionId().primaryKey(),
  score: real(),
});

/** A batch that was moved to the queue here. Generations that came in a file have no row. */
export const generations = sqliteTable(
  "generations",
  {
    id: integer().primaryKey(),
    projectId: integer()
      .notNull()
      .references(() => projects.id, { onDelete: "cascade" }),
    number: integer().notNull(),
    method: text().notNull(),
    /** A name, since the record outlives the scorer. */
    scorer: text(),
    createdAt: moment().notNull(),
  },
  (t) => [uniqueIndex("generations_number").on(t.projectId, t.number)],
);

export const generationSolutions = sqliteTable(
  "generation_solutions",
  {
    generationId: integer()
      .notNull()
      .references(() => generations.id, { onDelete: "cascade" }),
    solutionId: solutionId(),
    /** Whether the scorer found no error in it when it was selected. Null where it had not scored it. */
    passed: flag(),
  },
  (t) => [
    primaryKey({ columns: [t.generationId, t.solutionId] }),
    index("generation_solutions_solution").on(t.solutionId),
  ],
);
