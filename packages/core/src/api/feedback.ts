import { z } from "zod";
import { goldVerdictSchema } from "../solution.ts";
import { comparedSchema } from "./quality.ts";
import { done, moment, type Routes } from "./route.ts";

const feedbackEntrySchema = z.object({
  /** The assignment's id. */
  id: z.string(),
  from: z.enum(["practice", "screening", "gold", "reviewer", "majority"]),
  problem: z.string(),
  firstError: z.int().nullable(),
  accepted: z.array(z.int()),
  agreed: z.boolean(),
  /** Under `every-step`, all the steps that the person and the verdict call wrong. */
  wrongSteps: z
    .object({ own: z.array(z.int()), verdict: z.array(z.int()), differing: z.array(z.int()) })
    .optional(),
  contest: z.enum(["open", "answered"]).nullable(),
  /** Whether the verdict was contested and no longer stands, with no other in its place. */
  withdrawn: z.boolean(),
  /** Whether the person sees it for the first time, or for the first time since their contest was answered. */
  isNew: z.boolean(),
  at: moment,
});
export type FeedbackEntry = z.infer<typeof feedbackEntrySchema>;

const feedbackSchema = comparedSchema.extend({
  agreed: z.boolean(),
  contest: z
    .object({
      note: z.string(),
      /** The verdict and explanation as they were when the person contested them. */
      contested: goldVerdictSchema.nullable(),
      /** The note of the reviewer who looked again. */
      reply: z.string().nullable(),
    })
    .nullable(),
});
export type Feedback = z.infer<typeof feedbackSchema>;

export const feedbackRoutes = {
  "GET /projects/{name}/feedback": {
    summary:
      "The caller's released answers, overruled verdicts and contests, unseen ones first. These can no longer be corrected",
    access: "annotator",
    response: z.array(feedbackEntrySchema),
  },
  "GET /assignments/{id}/feedback": {
    summary: "One entry of the caller's feedback, step by step and with the explanation",
    access: "signed-in",
    response: feedbackSchema,
  },
  "POST /assignments/{id}/contest": {
    summary: "Object to a verdict that went against the caller",
    access: "signed-in",
    body: z.strictObject({ note: z.string().trim().min(1).max(5000) }),
    response: done,
  },
} satisfies Routes;
