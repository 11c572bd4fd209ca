import type { StepLabel } from "@stepmark/core";
import { z } from "zod";
import { patchSchema } from "../json/patches.ts";

const layoutSchema = z.strictObject({
  /** The index of the solution's own step among the completions. Null if it is not one of them. */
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
  /** By step index, where a step's layout differs from the default. */
  steps: z.record(z.string(), layoutSchema.partial()).optional(),
  /** Any remaining differences between the original line and `serialiseLine`'s output. */
  patches: z.array(patchSchema).optional(),
});
export type Prm800kSource = z.infer<typeof prm800kSourceSchema>;

/** In phase 1 a written step can be the solution's own, and then no completion is. */
export function defaultOwn(label: StepLabel, stepText: string | undefined): number | null {
  return stepText === undefined || (label.rating === null && label.written === stepText) ? null : 0;
}

export function defaultChosen(label: StepLabel, own: number | null): number | null {
  return label.rating === -1 ? null : own;
}

export function defaultFlagged(phase: 1 | 2, isOwn: boolean): false | null {
  return phase === 2 && isOwn ? null : false;
}
