import type {
  JsonObject,
  NecessityProbe,
  PromptName,
  RewardStyle,
  RunOptions,
  RunState,
  RunTally,
} from "@stepmark/core";
import {
  blob,
  index,
  integer,
  primaryKey,
  real,
  sqliteTable,
  text,
  uniqueIndex,
} from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";
import { cascadingProjectId } from "./projects.ts";
import { scorers } from "./scores.ts";
import { solutionId } from "./solutions.ts";

/** The servers that the operator has connected, for all projects. */
export const models = sqliteTable("models", {
  name: text().primaryKey(),
  url: text().notNull(),
  /** What the server calls it. */
  model: text().notNull(),
  /** The name of the environment variable that holds the key. The key itself is never stored. */
  keyEnv: text(),
  /** How it is asked for scores. Null for a chat model. */
  reward: text().$type<RewardStyle>(),
  /** Fields added to every request. Null takes one out. */
  extraBody: json<JsonObject>(),
});
export type Model = typeof models.$inferSelect;

/** The models that a project's managers may use. */
export const allowedModels = sqliteTable(
  "allowed_models",
  {
    projectId: cascadingProjectId(),
    model: text()
      .notNull()
      .references(() => models.name, { onDelete: "cascade" }),
  },
  (t) => [primaryKey({ columns: [t.projectId, t.model] })],
);

/** Only the prompts that a project has edited. */
export const prompts = sqliteTable(
  "prompts",
  { projectId: cascadingProjectId(), name: text().$type<PromptName>().notNull(), text: text().notNull() },
  (t) => [primaryKey({ columns: [t.projectId, t.name] })],
);

export const runs = sqliteTable(
  "runs",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    projectId: cascadingProjectId(),
    /** The newest job to work on it: a run that is resumed gets another. */
    jobId: text(),
    actor: text().notNull(),
    options: json<RunOptions>().notNull(),
    /** As it stood at the start, so that an edit does not change a run that is resumed. */
    prompt: text().notNull(),
    state: text().$type<RunState>().notNull(),
    tally: json<RunTally>().notNull(),
    error: text(),
    createdAt: moment().notNull(),
  },
  (t) => [index("runs_project").on(t.projectId)],
);
export type RunRow = typeof runs.$inferSelect;

export interface ReplyDetails {
  /** Thinking that the server gave in a field of its own. */
  thinking?: string;
  /** The limit on tokens, if the reply reached it. */
  cutAt?: number;
  /** Whether the model went on from a message of its own. */
  continued?: true;
}

/** Every usable reply, under a hash of what was asked, so that no run pays for it again. */
export const replies = sqliteTable(
  "replies",
  {
    id: integer().primaryKey(),
    projectId: cascadingProjectId(),
    hash: blob({ mode: "buffer" }).notNull(),
    text: text().notNull(),
    details: json<ReplyDetails>(),
  },
  (t) => [uniqueIndex("replies_identity").on(t.projectId, t.hash)],
);

/** What one model answered to a solution's problem, given all, all but one, and none of its steps. */
export const necessities = sqliteTable(
  "necessities",
  {
    id: integer().primaryKey(),
    projectId: cascadingProjectId(),
    solutionId: solutionId(),
    model: text().notNull(),
    probe: json<NecessityProbe>().notNull(),
  },
  (t) => [
    uniqueIndex("necessities_solution").on(t.solutionId, t.model),
    index("necessities_project").on(t.projectId),
  ],
);

export const triages = sqliteTable(
  "triages",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    projectId: cascadingProjectId(),
    scorerId: integer()
      .notNull()
      .references(() => scorers.id, { onDelete: "cascade" }),
    threshold: real().notNull(),
    /** How many solutions had no risky step, the sampled ones included. */
    passed: integer().notNull(),
    createdAt: moment().notNull(),
  },
  (t) => [index("triages_scorer").on(t.scorerId)],
);

/** The solutions that a triage queued: for a risky step, or else as its random sample of the rest. */
export const triagePicks = sqliteTable(
  "triage_picks",
  {
    triageId: integer()
      .notNull()
      .references(() => triages.id, { onDelete: "cascade" }),
    solutionId: solutionId(),
    risky: flag().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.triageId, t.solutionId] }),
    index("triage_picks_solution").on(t.solutionId),
  ],
);
