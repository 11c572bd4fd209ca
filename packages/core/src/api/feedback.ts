import { z } from "zod";
import { comparedSchema } from "./quality.ts";
import { done, moment, type Routes } from "./route.ts";

const feedbackEntrySchema = z.object({
  /** The assignment's id. */
  id: z.string(),
  from: z.enum(["screening", "gold", "reviewer", "majority"]),
  problem: z.string(),
  firstError: z.int().nullable(),
  accepted: z.array(z.int()),
  agreed: z.boolean(),
  contest: z.enum(["open", "answered"]).nullable(),
  at: moment,
});
export type FeedbackEntry = z.infer<typeof feedbackEntrySchema>;

export const feedbackRoutes = {
  "GET /projects/{name}/feedback": {
    summary:
      "The caller's released answers and overruled verdicts, newest first. These can no longer be corrected",
    access: "annotator",
    response: z.array(feedbackEntrySchema),
  },
  "GET /assignments/{id}/feedback": {
    summary: "One entry of the caller's feedback, step by step and with the explanation",
    access: "signed-in",
    response: comparedSchema,
  },
  "POST /assignments/{id}/contest": {
    summary: "Object to a verdict that went against the caller",
    access: "signed-in",
    body: z.strictObject({ note: z.string().trim().min(1).max(5000) }),
    response: done,
  },
} satisfies Routes;
