import { z } from "zod";
import { firstErrorOptionsSchema, scopeSchema, toggle } from "./evaluation.ts";
import { statisticSchema } from "./statistic.ts";
import { STEP_FIGURES } from "./step-figures.ts";

export const stepOptionsSchema = firstErrorOptionsSchema.extend({
  scorer: z.string(),
  /** A metadata key to break the result down by. */
  by: z.string().optional(),
  /** Uses automatic labels where people have settled none. */
  modelLabels: toggle,
});
export type StepOptions = z.infer<typeof stepOptionsSchema>;

const stepResultSchema = z.object({
  solutions: z.int(),
  steps: z.int(),
  /** Labelled solutions without a prediction, and rated steps without a score. */
  unscoredSolutions: z.int(),
  unscoredSteps: z.int(),
  /** Neutral steps for which the scorer gave only a score of right or wrong, and so could not be right. */
  unmatchableSteps: z.int(),
  figures: z.record(z.enum(STEP_FIGURES), statisticSchema),
  /** How many steps or solutions cost each figure something. */
  missed: z.record(z.enum(STEP_FIGURES), z.int()),
});
export type StepResult = z.infer<typeof stepResultSchema>;

export const stepReportSchema = z.object({
  scope: scopeSchema,
  overall: stepResultSchema,
  breakdown: z.array(stepResultSchema.extend({ group: z.string().nullable() })),
  /** The metadata that the result can be broken down by. */
  keys: z.array(z.string()),
});
export type StepReport = z.infer<typeof stepReportSchema>;

/** `labelled` and `predicted` are a step's ratings or, where `step` is null, the solution's first errors. */
export const missSchema = z.object({
  id: z.int(),
  step: z.int().nullable(),
  labelled: z.int(),
  predicted: z.int().nullable(),
  score: z.number().nullable(),
});
export type Miss = z.infer<typeof missSchema>;
