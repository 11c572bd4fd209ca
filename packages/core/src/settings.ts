import { z } from "zod";

const share = z.number().min(0).max(1);
const minutes = z.number().positive().max(10_080);
const names = z
  .array(z.string().trim().min(1).max(40))
  .max(9)
  .refine((list) => new Set(list).size === list.length, "must not repeat a name");

/** A project's settings. Each description is the help text on the Settings page and the command line. */
export const settingsSchema = z.strictObject({
  overlap: z
    .int()
    .min(1)
    .max(50)
    .describe("Annotations wanted per solution. Under branching, paths per problem."),
  auditShare: share.describe(
    "Share of queued solutions given one more annotation, so that agreement is always measured.",
  ),
  maxOverlap: z.int().min(1).max(50).describe("Annotations after which a disagreement goes to review."),
  secondLook: z
    .boolean()
    .describe('Ask a second person when "no error" is said of a solution whose final answer is wrong.'),
  leaseMinutes: minutes.describe("Idle time after which an assignment may go to someone else."),
  idleMinutes: minutes.describe(
    "Time without input after which the clock stops. People check maths on paper.",
  ),
  "screening.questions": z.int().min(1).max(500).describe("Length of the exam."),
  "screening.passMark": share.describe(
    "Share of the exam that must agree with gold. Pausing derives from it.",
  ),
  "screening.showAnswers": z
    .boolean()
    .describe("Show the exam's answers and explanations to people who have finished it."),
  "gold.share": share.describe("Share of an annotator's work that is hidden gold."),
  "gold.feedbackBatch": z
    .int()
    .min(0)
    .max(1000)
    .describe(
      "Annotators are shown their misses after each batch of this many hidden golds. 0 never shows them.",
    ),
  "agreement.solution": share.describe("Share of annotators who must name the same first error."),
  "agreement.annotator": share.describe(
    "Agreement with peers below which an annotator is paused. 0 turns it off.",
  ),
  "agreement.project": z
    .number()
    .min(-1)
    .max(1)
    .describe("Negative-against-rest alpha below which a training export must be forced."),
  "require.alternatives": z
    .boolean()
    .describe("The first error's alternatives must be rated before submitting."),
  "require.writtenStep": z
    .boolean()
    .describe("A correct step must be written at the first error, unless an alternative was rated positive."),
  model: z
    .string()
    .max(200)
    .describe(
      "The connected model that offers alternatives at the first error, and candidates under branching.",
    ),
  "model.candidates": z.int().min(1).max(9).describe("Steps asked of the model at a time. Each is one call."),
  "suggestions.scorer": z
    .string()
    .max(200)
    .describe(
      "The scorer whose view of each step annotators see. People tend to follow it, so it is recorded.",
    ),
  "everyStep.rubric": names.describe("Dimensions on which each step is also judged."),
  "everyStep.severity": z.boolean().describe("Negative steps take a severity."),
  "everyStep.issues": names.describe("Tags that say what is wrong with a negative step."),
  "everyStep.outcome": z.boolean().describe("Annotators also judge the outcome, apart from the steps."),
});
export type Settings = z.infer<typeof settingsSchema>;
export type SettingKey = keyof Settings;

export const DEFAULT_SETTINGS: Settings = {
  overlap: 1,
  auditShare: 0.1,
  maxOverlap: 3,
  secondLook: true,
  leaseMinutes: 30,
  idleMinutes: 5,
  "screening.questions": 30,
  "screening.passMark": 0.75,
  "screening.showAnswers": false,
  "gold.share": 0.1,
  "gold.feedbackBatch": 10,
  "agreement.solution": 0.66,
  "agreement.annotator": 0.5,
  "agreement.project": 0.667,
  "require.alternatives": false,
  "require.writtenStep": false,
  model: "",
  "model.candidates": 4,
  "suggestions.scorer": "",
  "everyStep.rubric": [],
  "everyStep.severity": false,
  "everyStep.issues": [],
  "everyStep.outcome": false,
};

/** Ready-made values for the settings that are lists. */
export const SETTING_PRESETS: Partial<Record<SettingKey, string[]>> = {
  "everyStep.rubric": ["factuality", "validity", "coherence", "utility"],
  "everyStep.issues": [
    "calculation",
    "logic",
    "misread",
    "unsupported",
    "wrong tool",
    "wrong arguments",
    "policy",
  ],
};
