import { z } from "zod";
import { labelsSchema, ratingSchema, stepLabelSchema } from "../annotation.ts";
import { MAX_PATH_STEPS } from "../check-path.ts";
import { goldVerdictSchema, imageSchema, stepSchema, toolDefinitionSchema } from "../solution.ts";
import { ANNOTATOR_STATUSES, FINISH_REASONS, OUTCOMES, PROTOCOLS } from "../vocabulary.ts";
import { done, moment, type Routes } from "./route.ts";

const activeMs = z.number().min(0).max(1e10).describe("All the time spent on this assignment so far");

/** Unfinished ratings. The project's rules are checked only on submit. */
const draftSchema = z.object({
  steps: z.array(stepLabelSchema),
  outcome: z.enum(OUTCOMES).optional(),
  cursor: z.int().min(0),
  /** Where in that step the cursor is. A number is one of the step's alternatives. */
  part: z
    .union([z.enum(["step", "link", "rubric", "issues", "severity", "outcome"]), z.int().min(0)])
    .optional(),
  /** The alternatives that a model has offered so far, by the index of their step. */
  offered: z.record(z.string(), z.array(z.string())).optional(),
  activeMs,
  /** By the browser's clock. Of one writer's drafts the later is kept. */
  savedAt: moment,
  /** Any text that tells this browser's drafts of the task from another's. */
  writer: z.string().max(100).optional(),
});
export type Draft = z.infer<typeof draftSchema>;

const draftWriteSchema = draftSchema.extend({
  basedOn: moment
    .optional()
    .describe(
      "The `savedAt` of the draft that the writer began from, or 0. If another writer has saved other ratings since, this one is refused",
    ),
});
export type DraftWrite = z.infer<typeof draftWriteSchema>;

export const taskStepSchema = stepSchema.extend({
  isThinking: z
    .boolean()
    .optional()
    .describe("The step was cut from a model's thinking, and not from its reply"),
});
export type TaskStep = z.infer<typeof taskStepSchema>;

/** A solution as an annotator may see it. */
export const taskSchema = z.object({
  problem: z.string(),
  expectedAnswer: z.string().nullable(),
  steps: z.array(taskStepSchema),
  answerStep: z
    .int()
    .optional()
    .describe("In long reasoning, the first step that arrives at its own final answer"),
  images: z.array(imageSchema).optional().describe("The problem's pictures"),
  tools: z.array(toolDefinitionSchema).optional().describe("The tools that a trace's agent was offered"),
  patch: z.string().optional().describe("The change that a trace ended with, as a unified diff"),
});
export type Task = z.infer<typeof taskSchema>;

const suggestionSchema = z.object({
  rating: ratingSchema,
  /** The chance that the scorer gives to that rating. */
  confidence: z.number(),
  rationale: z.string().nullable(),
});
export type Suggestion = z.infer<typeof suggestionSchema>;

const assignmentSchema = taskSchema.extend({
  id: z.string(),
  /** Hidden gold is `work`, so that annotators cannot tell it from real tasks. */
  stage: z.enum(["practice", "screening", "work", "spot-check"]),
  draft: draftSchema.nullable(),
  /** One for each step, where the project shows a scorer's suggestions. */
  suggestions: z.array(suggestionSchema.nullable()).optional(),
});
export type AssignmentView = z.infer<typeof assignmentSchema>;

export const claimBodySchema = z.strictObject({ count: z.int().min(1).max(100).default(1) }).prefault({});

export const claimSchema = z.object({
  assignments: z.array(assignmentSchema),
  /** Why there is nothing to give. Null when there is something. */
  reason: z
    .enum([
      "done",
      "held-by-others",
      "screening-not-ready",
      "screening-failed",
      "paused",
      "pilot-done",
      "share-done",
    ])
    .nullable(),
  archived: z.literal(true).optional().describe("It is `done` because the project is archived"),
});
export type Claim = z.infer<typeof claimSchema>;

const submissionSchema = labelsSchema.extend({
  activeMs: activeMs.default(0),
  submissionId: z.string().min(1).max(100).optional(),
  basedOn: z
    .int()
    .min(0)
    .optional()
    .describe("The revision that the caller saw, or 0 for none. If there is a newer one, nothing is saved"),
  draft: draftWriteSchema
    .pick({ writer: true, basedOn: true })
    .strict()
    .optional()
    .describe("As when saving a draft. A first submit that would lose another writer's ratings is refused"),
  /** The version that the annotator worked under. The default is the current one. */
  guidelinesVersion: z.int().min(1).optional(),
});
export type Submission = z.infer<typeof submissionSchema>;

const receiptSchema = z.object({
  saved: z.literal(true),
  superseded: z
    .literal(true)
    .optional()
    .describe(
      "This repeats an earlier revision, so the later one stands. To go back, send a new submissionId",
    ),
  /** Only for a practice question, which is explained at once. */
  practice: goldVerdictSchema.extend({ agreed: z.boolean() }).optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;

const tallySchema = z.object({
  annotations: z.int(),
  activeMs: z.number().describe("With the time spent on corrections, whenever the work was first done"),
});

const labellingInfoSchema = z.object({
  rules: z.object({
    protocol: z.enum(PROTOCOLS),
    requireAlternatives: z.boolean(),
    requireWrittenStep: z.boolean(),
    rubric: z.array(z.string()),
    severity: z.boolean(),
    issues: z.array(z.string()),
    outcome: z.boolean(),
    links: z.boolean(),
    tags: z.array(z.string()),
    bulkRating: z.boolean(),
  }),
  /** Whether the project names a model to ask for alternatives and candidates. */
  hasModel: z.boolean(),
  idleMinutes: z.number(),
  leaseMinutes: z.number(),
  status: z.enum(ANNOTATOR_STATUSES),
  /** Why the person is warned, paused or has failed, in plain words. */
  notice: z.string().nullable(),
  /** The newest exam. `agreed` stays null until it is finished. */
  exam: z
    .object({
      id: z.int(),
      questions: z.int(),
      answered: z.int(),
      needed: z.int(),
      agreed: z.int().nullable(),
    })
    .nullable(),
  /** The caller's part in the pilot. Null for annotators, and while there is none. */
  pilot: z.object({ labelled: z.int(), left: z.int() }).nullable(),
  /** Only under `maxTasksPerPerson`. Hidden gold is counted like any task, so with it `of` is an estimate. */
  share: z.object({ done: z.int(), of: z.int(), exact: z.boolean() }).optional(),
  today: tallySchema,
  week: tallySchema.describe("Today and the six days before"),
  correctionsToday: z.int(),
  guidelines: z.object({ version: z.int(), seen: z.int().nullable() }),
  /** How many answers and overruled verdicts the person may look at. */
  feedback: z.int(),
  /** How many of those they have not seen as they now stand. */
  newFeedback: z.int(),
});
export type LabellingInfo = z.infer<typeof labellingInfoSchema>;

const historyEntrySchema = z.object({
  id: z.string(),
  problem: z.string(),
  stepCount: z.int(),
  finishReason: z.enum(FINISH_REASONS),
  firstError: z.int().nullable(),
  activeMs: z.number(),
  revisions: z.int(),
  submittedAt: moment,
  /** False once the person has been shown the verdict. */
  correctable: z.boolean(),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

const offerSchema = z.object({
  texts: z.array(z.string()),
  /** Why there are none. `spent`: the model has been asked as often as one assignment allows. */
  failure: z.enum(["no-model", "failed", "spent"]).nullable(),
});
export type Offer = z.infer<typeof offerSchema>;

const nextStepsSchema = offerSchema.extend({
  /** The final answer that the path's last step states. The model is then asked only with `goOn`. */
  answer: z.string().nullable(),
});
export type NextSteps = z.infer<typeof nextStepsSchema>;

export const labellingRoutes = {
  "POST /projects/{name}/claim": {
    summary: "Lease solutions to label. `count` includes those that the caller holds, which come first",
    access: "annotator",
    body: claimBodySchema
      .unwrap()
      .extend({
        stopAfterPilot: z
          .boolean()
          .optional()
          .describe("While there is a pilot, give a reviewer or an admin nothing else"),
      })
      .prefault({}),
    response: claimSchema,
  },
  "PUT /assignments/{id}/annotation": {
    summary: "Submit or correct an annotation. Sending it again changes nothing",
    access: "signed-in",
    body: submissionSchema,
    response: receiptSchema,
  },
  "PUT /assignments/{id}/draft": {
    summary:
      "Save unfinished ratings, and renew the caller's leases. Ignored once the assignment is submitted",
    access: "signed-in",
    body: draftWriteSchema,
    response: done,
  },
  "POST /assignments/{id}/alternatives": {
    summary: "Other ways to write one step, from the project's model. Asking again gives the same ones",
    access: "signed-in",
    body: z.strictObject({ step: z.int().min(0) }),
    response: offerSchema,
  },
  "POST /assignments/{id}/candidates": {
    summary: "Under `branching`, candidates for the step after a path. Asking again gives the same ones",
    access: "signed-in",
    body: z.strictObject({ path: z.array(z.string()).max(MAX_PATH_STEPS), goOn: z.boolean().default(false) }),
    response: nextStepsSchema,
  },
  "GET /assignments/{id}": {
    summary: "One of the caller's assignments, with their newest labels",
    access: "signed-in",
    response: z.object({
      assignment: assignmentSchema,
      labels: labelsSchema.nullable(),
      revision: z.int().describe("The number of those labels, or 0 for none"),
      activeMs,
    }),
  },
  "POST /projects/{name}/renew": {
    summary: "Renew the caller's leases",
    access: "annotator",
    response: done,
  },
  "GET /projects/{name}/desk": {
    summary: "The project's rules and the caller's standing, count and time",
    access: "annotator",
    query: z.strictObject({ dayStart: z.coerce.number().optional().describe("The caller's last midnight") }),
    response: labellingInfoSchema,
  },
  "GET /projects/{name}/history": {
    summary: "The caller's 50 most recent annotations, screening and practice aside",
    access: "annotator",
    response: z.array(historyEntrySchema),
  },
} satisfies Routes;
