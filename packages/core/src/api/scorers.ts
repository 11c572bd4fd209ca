import { z } from "zod";
import { ratingSchema } from "../annotation.ts";
import {
  bestOfNOptionsSchema,
  bestOfNSchema,
  disputedSolutionSchema,
  firstErrorOptionsSchema,
  firstErrorReportSchema,
} from "../evaluation.ts";
import { selectionOptionsSchema, selectionResultSchema } from "../selection.ts";
import { statisticSchema } from "../statistic.ts";
import { missSchema, stepOptionsSchema, stepReportSchema } from "../step-evaluation.ts";
import { STEP_FIGURES } from "../step-figures.ts";
import { jobSchema } from "./jobs.ts";
import { moment, type Routes, reportOf } from "./route.ts";

const scorerSchema = z.object({
  id: z.int(),
  name: z.string(),
  kind: z.enum(["imported", "judge", "rollouts", "reward"]),
  createdAt: moment,
});
export type ScorerEntry = z.infer<typeof scorerSchema>;

const loopSummarySchema = z.object({
  solutions: z.int(),
  problems: z.int(),
  /** What a selection can take: the pool's solutions outside and inside the held-out problems. */
  pool: z.int(),
  heldOut: z.object({ problems: z.int(), pool: z.int(), labelled: z.int() }),
  coverage: z.array(
    z.object({
      scorer: z.string(),
      samples: z.int(),
      solutions: z.int(),
      pool: z.int(),
      gives: z.array(z.enum(["step scores", "PRM score", "ORM score", "first error"])),
    }),
  ),
  generations: z.array(
    z.object({
      number: z.int(),
      method: z.string(),
      scorer: z.string().nullable(),
      createdAt: moment,
      solutions: z.int(),
      labelled: z.int(),
      withError: z.int(),
      /** Solutions in which people found an error and the scorer did not, and their share of those labelled. */
      missed: z.int(),
      missedShare: statisticSchema,
    }),
  ),
});
export type LoopSummary = z.infer<typeof loopSummarySchema>;

const solutionScoresSchema = z.object({
  stepCount: z.int(),
  /** The verdict that stands, if there is one. */
  people: z.object({ firstErrors: z.array(z.int()), ratings: z.array(ratingSchema.nullable()) }).nullable(),
  scorers: z.array(
    z.object({
      name: z.string(),
      stepScores: z.array(z.number().nullable()).nullable(),
      rationales: z.array(z.string().nullable()).nullable(),
      firstError: z.int().nullable(),
      prmScore: z.number().nullable(),
      ormScore: z.number().nullable(),
    }),
  ),
});
export type SolutionScores = z.infer<typeof solutionScoresSchema>;

export const heldOutShareSchema = z.object({ share: z.number().gt(0).max(1), seed: z.int().default(0) });

/** The result of a job that holds problems out. */
const heldOutResultSchema = z.object({
  added: z.int(),
  unseen: z.int().describe("How many of the added were not stored before"),
  total: z.int(),
});
export type HeldOutResult = z.infer<typeof heldOutResultSchema>;

export const scorerRoutes = {
  "GET /projects/{name}/scorers": {
    summary: "The project's scorers",
    access: "manager",
    response: z.array(scorerSchema),
  },
  "DELETE /projects/{name}/scorers/{scorer}": {
    summary: "Delete a scorer and its scores, as a job",
    access: "manager",
    response: jobSchema,
    jobResult: z.object({ scores: z.int() }),
  },
  "GET /projects/{name}/loop": {
    summary: "Each scorer's coverage, the pool, the held-out problems and the generations",
    access: "manager",
    response: reportOf(loopSummarySchema),
  },
  "GET /projects/{name}/solutions/{id}/scores": {
    summary: "What each scorer says of a solution, beside people's ratings",
    access: "manager",
    response: solutionScoresSchema,
  },
  "POST /projects/{name}/selections": {
    summary: "Queue the next generation, or preview it with `dryRun`, as a job",
    access: "manager",
    body: selectionOptionsSchema,
    response: jobSchema,
    jobResult: selectionResultSchema,
  },
  "POST /projects/{name}/held-out": {
    summary: "Hold out for good a share of the problems, or those of an uploaded file, as a job",
    access: "manager",
    body: z.union([
      heldOutShareSchema.strict(),
      z.strictObject({ upload: z.uuid(), fileName: z.string().min(1).max(255).default("upload") }),
    ]),
    response: jobSchema,
    jobResult: heldOutResultSchema,
  },
  "GET /projects/{name}/evaluations/best-of-n": {
    summary: "The share of problems solved by each way of choosing among N samples",
    access: "manager",
    query: bestOfNOptionsSchema.strict(),
    response: reportOf(bestOfNSchema),
  },
  "GET /projects/{name}/evaluations/first-error": {
    summary: "How well each scorer finds the first error that people found",
    access: "manager",
    query: firstErrorOptionsSchema.strict(),
    response: reportOf(firstErrorReportSchema),
  },
  "GET /projects/{name}/evaluations/first-error/solutions": {
    summary: "Where the scorer `disputedBy` and people disagree, or else right answers with wrong reasoning",
    access: "manager",
    query: firstErrorOptionsSchema.strict().extend({
      disputedBy: z.string().optional(),
      from: z.coerce.number().int().min(0).default(0),
    }),
    response: z.object({
      solutions: z.array(disputedSolutionSchema.extend({ problem: z.string() })),
      next: z.int().nullable(),
    }),
  },
  "GET /projects/{name}/evaluations/steps": {
    summary: "A scorer's step accuracy, first-error accuracy, mean F1 and AUC",
    access: "manager",
    query: stepOptionsSchema.strict(),
    response: reportOf(stepReportSchema),
  },
  "GET /projects/{name}/evaluations/steps/missed": {
    summary: "What was missed behind a `figure`, worst first. `group` is a row of the breakdown, from 0",
    access: "manager",
    query: stepOptionsSchema.strict().extend({
      figure: z.enum(STEP_FIGURES),
      group: z.coerce.number().int().min(0).optional(),
      from: z.coerce.number().int().min(0).default(0),
    }),
    response: z.object({
      misses: z.array(missSchema.extend({ problem: z.string(), text: z.string().nullable() })),
      next: z.int().nullable(),
    }),
  },
} satisfies Routes;
