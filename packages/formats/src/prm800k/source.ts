import type { StepLabel } from "@stepmark/core";
import { z } from "zod";
import { patchSchema } from "../json/patches.ts";

const layoutSchema = z.strictObject({
  /** Where the solution's own step stands among the completions. Null if it is not one of them. */
  own: z.int().min(0).nullable(),
  chosen: z.int().nullable(),
  /** One for each completion. */
  flagged: z.array(z.boolean().nullable()),
});
export type StepLayout = z.infer<typeof layoutSchema>;

/** The `source` of an annotation that came from a PRM800K file. */
export const prm800kSourceSchema = z.strictObject({
  format: z.literal("prm800k"),
  phase: z.literal([1, 2]),
  /** The record's own question fields: another record of the same solution may state others. */
  question: z.strictObject({
    ground_truth_solution: z.string().optional(),
    ground_truth_answer: z.string().optional(),
    pre_generated_answer: z.string().optional(),
    pre_generated_verifier_score: z.number().optional(),
  }),
  /** By step index, where a step's layout is not the usual one. */
  steps: z.record(z.string(), layoutSchema.partial()).optional(),
  /** Whatever else sets the record apart from the line that would be written for it. */
  patches: z.array(patchSchema).optional(),
});
export type Prm800kSource = z.infer<typeof prm800kSourceSchema>;

/** In phase 1 a written step can be the solution's own, and then no completion is. */
export function usualOwn(label: StepLabel, stepText: string | undefined): number | null {
  return stepText === undefined || (label.rating === null && label.written === stepText) ? null : 0;
}

export function usualChosen(label: StepLabel, own: number | null): number | null {
  return label.rating === -1 ? null : own;
}

export function usualFlagged(phase: 1 | 2, isOwn: boolean): false | null {
  return phase === 2 && isOwn ? null : false;
}
