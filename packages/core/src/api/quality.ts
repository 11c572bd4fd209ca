import { z } from "zod";
import { labelsSchema } from "../annotation.ts";
import { MOST_SENT_TO_REVIEW } from "../reliability.ts";
import { goldVerdictSchema } from "../solution.ts";
import { statisticSchema } from "../statistic.ts";
import { ANNOTATOR_STATUSES, GOLD_USES, ROLES } from "../vocabulary.ts";
import { taskSchema } from "./labelling.ts";
import { done, moment, type Routes, reportOf } from "./route.ts";

const agreementSchema = z.object({
  sharedSolutions: z.int(),
  firstError: statisticSchema,
  alphaNominal: statisticSchema,
  alphaOrdinal: statisticSchema,
  alphaNegative: statisticSchema,
  ac1: statisticSchema,
  confusion: z.array(z.array(z.number())).describe("Rows and columns are positive, neutral, negative"),
  pairs: z.array(z.object({ names: z.array(z.string()), solutions: z.int(), kappa: statisticSchema })),
  rubric: z.array(z.object({ dimension: z.string(), alpha: statisticSchema })),
  outcome: statisticSchema.nullable(),
  links: z.object({ follows: statisticSchema, corrected: statisticSchema }).nullable(),
  tags: z.array(z.object({ tag: z.string(), alpha: statisticSchema })),
});

const annotatorSchema = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  status: z.enum(ANNOTATOR_STATUSES),
  /** Disabled, or taken off the project. */
  gone: z.boolean(),
  exempt: z.boolean(),
  passedIn: z.string().optional().describe("The other project whose exam they passed"),
  /** The newest exam. `questions` is 0 for someone who has begun none. */
  screening: z.object({ agreed: z.int(), answered: z.int(), questions: z.int(), needed: z.int() }),
  gold: z.object({ agreed: z.int(), answered: z.int() }),
  goldAccuracy: statisticSchema,
  /** The score of the sequential test over gold, as a share of its limit. */
  evidence: z.number(),
  /** Why the person is paused, in a sentence that follows their name. */
  pause: z.string().nullable(),
  held: z.int(),
  withPeers: statisticSchema,
  annotations: z.int(),
  giveUps: z.int(),
  tooFast: z.int(),
  bulk: z
    .object({ inBulk: z.int(), ratings: z.int(), share: z.number() })
    .nullable()
    .describe("Their step ratings that were made in bulk. Null where none was"),
  medianMs: z.number().nullable(),
  flags: z.array(z.enum(["fast", "gives-up"])),
});
export type AnnotatorQuality = z.infer<typeof annotatorSchema>;

const qualityReportSchema = z.object({
  agreement: agreementSchema,
  /** The share of finished verdicts that a reviewer's blind label contradicted. */
  errorRate: statisticSchema,
  /** The estimated share of wrong verdicts in the training export as it stands. */
  exportErrorRate: statisticSchema,
  spotChecks: z.object({
    undecided: z.int().describe("Checks that differed, and wait for a second reviewer"),
    uncovered: z.int().describe("Solutions of the export that were finished after the last check was drawn"),
    moreChecks: z
      .array(z.object({ width: z.number(), checks: z.int() }))
      .describe("About how many more checks would narrow the interval to each width"),
  }),
  /** Null under majority consensus. */
  weights: z
    .object({
      fittedAt: moment.nullable(),
      labelers: z.array(
        z.object({
          name: z.string(),
          accuracy: z.number(),

          evidence: z.object({ gold: z.int(), reviewed: z.int(), shared: z.int() }),
        }),
      ),
    })
    .nullable(),
  annotators: z.array(annotatorSchema),
  /** When the figures that need a pass over all annotations were worked out. Null before the first pass. */
  computedAt: moment.nullable(),
  refreshing: z.boolean(),
});
export type QualityReport = z.infer<typeof qualityReportSchema>;

const reasoningReportSchema = z.object({
  generators: z.array(
    z.object({
      generator: z.string().nullable(),
      solutions: z.int().describe("Finished solutions. One that several generators wrote counts for each"),
      corrected: statisticSchema.describe("The share of new errors that a later step corrects"),
      followed: statisticSchema.describe("The share of new errors from which another wrong step follows"),
      redundant: statisticSchema.describe("The share of rated steps with the tag `redundant`"),
      tags: z.array(z.object({ tag: z.string(), share: statisticSchema })),
      withoutLinks: z
        .int()
        .describe("Solutions left out of the errors' figures: their links are missing or tied"),
      withoutTags: z
        .int()
        .describe("Solutions left out of the tags' figures: they were labelled without tags"),
    }),
  ),
});
export type ReasoningReport = z.infer<typeof reasoningReportSchema>;

const answerSchema = z.object({
  id: z.int(),
  solution: z.int(),
  problem: z.string(),
  use: z.enum(GOLD_USES),
  /** The exam's number, from 1. */
  attempt: z.int().nullable(),
  firstError: z.int().nullable(),
  accepted: z.array(z.int()),
  agreed: z.boolean(),
  /** Why the answer is left out of the person's score, if it is. */
  notCounted: z.string().nullable(),
  activeMs: z.number().nullable(),
  at: moment,
});
export type GoldAnswerRow = z.infer<typeof answerSchema>;

/** Someone's labels beside the verdict that they are measured against. */
export const comparedSchema = z.object({
  task: taskSchema,
  labels: labelsSchema,
  verdict: goldVerdictSchema,
});
export type Compared = z.infer<typeof comparedSchema>;

const ANNOTATOR_ACTIONS = [
  "retake",
  "exempt",
  "pause",
  "reinstate",
  "release",
  "relabel",
  "relabel-all",
] as const;
export type AnnotatorAction = (typeof ANNOTATOR_ACTIONS)[number];

const alertSchema = z.object({
  tone: z.enum(["bad", "warn", "info"]),
  title: z.string(),
  detail: z.string(),
  /** The page of the project on which to act. */
  page: z.enum(["gold", "quality", "review", "people"]),
  person: z.string().optional(),
});
export type Alert = z.infer<typeof alertSchema>;

export const leastSureSchema = z.strictObject({ count: z.int().min(1).max(MOST_SENT_TO_REVIEW) });

export const qualityRoutes = {
  "GET /projects/{name}/quality": {
    summary:
      "Agreement, the error rate and each annotator's standing. Stale figures refresh in the background",
    access: "manager",
    response: qualityReportSchema,
  },
  "GET /projects/{name}/reasoning": {
    summary: "For each generator, the share of errors that were corrected, and of steps with each tag",
    access: "manager",
    response: reportOf(reasoningReportSchema),
  },
  "POST /projects/{name}/least-sure-reviews": {
    summary: "Under weighted consensus, send the finished solutions with the least sure verdicts to review",
    access: "manager",
    body: leastSureSchema,
    response: z.object({ sent: z.int() }),
  },
  "GET /projects/{name}/alerts": {
    summary: "What needs an admin's decision",
    access: "manager",
    response: z.array(alertSchema),
  },
  "GET /projects/{name}/annotators/{person}": {
    summary: "One person's standing, and their 500 newest answers to gold questions",
    access: "manager",
    response: z.object({
      annotator: annotatorSchema,
      counted: z.int().describe("Their annotations of real work that still count"),
      answers: z.array(answerSchema),
      peers: z.array(z.object({ name: z.string(), agreed: z.int(), compared: z.int() })),
    }),
  },
  "GET /projects/{name}/gold-answers/{id}": {
    summary: "One answer to a gold question, step by step",
    access: "manager",
    response: comparedSchema,
  },
  "POST /projects/{name}/annotators/{person}/actions": {
    summary:
      "Grant a retake or an exemption, pause or reinstate someone, release or relabel their held work, or relabel all their work",
    access: "manager",
    body: z.strictObject({ action: z.enum(ANNOTATOR_ACTIONS), note: z.string().max(1000).optional() }),
    response: done,
  },
} satisfies Routes;
