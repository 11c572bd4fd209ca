import { z } from "zod";
import { FINISH_REASONS, OUTCOMES, RATINGS, SEVERITIES } from "./vocabulary.ts";

export const ratingSchema = z.literal(RATINGS);

/** What an annotator says of one step. A null rating is missing, never negative. */
export const stepLabelSchema = z.strictObject({
  rating: ratingSchema.nullable(),
  unsure: z.boolean().optional(),
  comment: z.string().max(5000).optional(),
  alternatives: z.array(z.strictObject({ text: z.string(), rating: ratingSchema.nullable() })).optional(),
  /** A correct step, written in place of a wrong one. */
  written: z.string().max(20_000).optional(),
  /** Only in a submitted `branching` path: the index of the alternative that the path continues from. */
  chosen: z.int().min(0).optional(),
  /** For each dimension of the project's rubric, whether the step meets it. */
  rubric: z.record(z.string(), z.boolean()).optional(),
  severity: z.enum(SEVERITIES).optional(),
  issues: z.array(z.string()).optional(),
  /** On a negative step: the index of the earlier negative step that it follows from, or -1 for a new error. */
  followsFrom: z.int().min(-1).optional(),
  /** On a positive step: the index of the earlier negative step that it corrects. */
  corrects: z.int().min(0).optional(),
  /** Which of the project's step tags apply. Empty where they were on offer and none does. */
  tags: z.array(z.string()).optional(),
  /** Set on a positive rating that was given to a run of steps at once. */
  bulk: z.boolean().optional(),
});
export type StepLabel = z.infer<typeof stepLabelSchema>;

/** The content of one revision of an annotation. `steps` follows the solution's steps from the first. */
export const labelsSchema = z.strictObject({
  steps: z.array(stepLabelSchema),
  finishReason: z.enum(FINISH_REASONS),
  /** Why the annotator gave up or reported the problem, or a reviewer's note. */
  reason: z.string().max(5000).optional(),
  /** Whether the solution ends in the right place, whatever its steps. */
  outcome: z.enum(OUTCOMES).optional(),
});
export type Labels = z.infer<typeof labelsSchema>;
