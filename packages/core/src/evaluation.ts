import { z } from "zod";
import { CURVES, DEFAULT_THRESHOLD, NEUTRAL_READINGS, REDUCTIONS } from "./score-readings.ts";
import { statisticSchema } from "./statistic.ts";

// Options come as text, from a query or the command line.
export const toggle = z.union([z.boolean(), z.stringbool()]).default(false);
const neutral = z.enum(NEUTRAL_READINGS).default("positive");

export const bestOfNOptionsSchema = z.object({
  scorer: z.string(),
  n: z
    .string()
    .regex(/^ *[1-9]\d{0,6}(?: *, *[1-9]\d{0,6}){0,49} *$/, "must be up to 50 whole numbers, such as 1,4,32")
    .optional(),
  reduce: z.enum(REDUCTIONS).default("product"),
  neutral,
  /** A metadata key to break the result down by. */
  by: z.string().optional(),
  /** Use every problem, not only the held-out ones. */
  all: toggle,
});
export type BestOfNOptions = z.infer<typeof bestOfNOptionsSchema>;

export const scopeSchema = z.enum(["held-out", "all"]);
export type EvaluationScope = z.infer<typeof scopeSchema>;

const curvesSchema = z.partialRecord(
  z.enum(CURVES),
  z.array(z.object({ n: z.int(), accuracy: z.number(), low: z.number(), high: z.number(), short: z.int() })),
);
export type Curves = z.infer<typeof curvesSchema>;

export const bestOfNSchema = z.object({
  scope: scopeSchema,
  problems: z.int(),
  samples: z.int(),
  ungradedSamples: z.int(),
  ungradedProblems: z.int(),
  curves: curvesSchema,
  breakdown: z.array(z.object({ group: z.string().nullable(), problems: z.int(), curves: curvesSchema })),
  /** The metadata that the result can be broken down by. */
  keys: z.array(z.string()),
});
export type BestOfNReport = z.infer<typeof bestOfNSchema>;

export const firstErrorOptionsSchema = z.object({
  /** Every scorer, if left out. */
  scorer: z.string().optional(),
  threshold: z.coerce.number().min(0).max(1).default(DEFAULT_THRESHOLD),
  neutral,
  all: toggle,
  /** Leaves out the solutions that have no prediction, which otherwise count as wrong. */
  scoredOnly: toggle,
});
export type FirstErrorOptions = z.infer<typeof firstErrorOptionsSchema>;

const accuracies = { errorAccuracy: statisticSchema, correctAccuracy: statisticSchema, f1: statisticSchema };

const scorerEvaluationSchema = z.object({
  scorer: z.string(),
  ...accuracies,
  predicted: z.int(),
  missing: z.int(),
  disagreements: z.int(),
  missedErrors: statisticSchema,
  sweep: z.array(z.object({ threshold: z.number(), ...accuracies })),
  best: z.object({ thresholds: z.array(z.number()), f1: statisticSchema }).nullable(),
  correlation: statisticSchema,
  bins: z.array(
    z.object({
      from: z.number(),
      to: z.number(),
      meanScore: z.number().nullable(),
      ratedRight: statisticSchema,
    }),
  ),
});
export type ScorerEvaluation = z.infer<typeof scorerEvaluationSchema>;

export const firstErrorReportSchema = z.object({
  scope: scopeSchema,
  labelled: z.int(),
  flawedRightAnswers: z.object({ count: z.int(), share: statisticSchema }),
  scorers: z.array(scorerEvaluationSchema),
});
export type FirstErrorReport = z.infer<typeof firstErrorReportSchema>;

export const disputedSolutionSchema = z.object({
  id: z.int(),
  firstError: z.int(),
  predicted: z.int().nullable(),
});
export type DisputedSolution = z.infer<typeof disputedSolutionSchema>;
