import { z } from "zod";
import { DEFAULT_THRESHOLD, NEUTRAL_READINGS, REDUCTIONS } from "./score-readings.ts";

export const SELECTION_METHODS = ["convincing", "uniform", "disagreement", "held-out", "least-sure"] as const;
export type SelectionMethod = (typeof SELECTION_METHODS)[number];

export const selectionOptionsSchema = z.strictObject({
  method: z.enum(SELECTION_METHODS).default("convincing"),
  /** `uniform` and `held-out` need none. With one, they record its scores. */
  scorer: z.string().optional(),
  count: z.int().min(1),
  perProblem: z.boolean().default(false),
  wrongShare: z.number().min(0).max(1).default(0.8),
  reduce: z.enum(REDUCTIONS).default("product"),
  neutral: z.enum(NEUTRAL_READINGS).default("positive"),
  threshold: z.number().min(0).max(1).default(DEFAULT_THRESHOLD),
  metadata: z
    .record(z.string().min(1), z.array(z.string()).min(1))
    .optional()
    .describe("Only solutions whose metadata has, for every key, one of these values"),
  seed: z.int().default(0),
  dryRun: z.boolean().default(false),
});
export type SelectionOptions = z.infer<typeof selectionOptionsSchema>;

/** The result of a selection job. */
export const selectionResultSchema = z.object({
  generation: z.int().nullable().describe("Null where nothing was chosen"),
  solutions: z.int(),
  dryRun: z.boolean(),
  candidates: z.int().describe("How many solutions there were to choose from"),
  problems: z.int(),
  wrongAnswers: z.int(),
  preview: z
    .array(
      z.object({
        id: z.int(),
        problem: z.string(),
        score: z.number().nullable(),
        isCorrect: z.boolean().nullable(),
      }),
    )
    .describe("The first few of the chosen"),
});
export type SelectionResult = z.infer<typeof selectionResultSchema>;
