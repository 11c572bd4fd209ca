import { z } from "zod";
import { labelsSchema, ratingSchema } from "../annotation.ts";
import { goldVerdictSchema } from "../solution.ts";
import {
  ANNOTATION_KINDS,
  FINISH_REASONS,
  GOLD_STATES,
  GOLD_USES,
  PLACEMENTS,
  REVIEW_REASONS,
  SOLUTION_STATES,
  STANDINGS,
} from "../vocabulary.ts";
import { taskSchema } from "./labelling.ts";
import { othersOfProblemSchema } from "./review.ts";
import { moment, type Routes } from "./route.ts";

const whole = z.coerce.number().int();
const idList = z.string().regex(/^\d{1,15}(,\d{1,15})*$/, "must be solution numbers, separated by commas");
const yesOrNo = z.union([z.boolean(), z.stringbool()]);

/** A solution must match every filter given. The filters on annotations must all match the same annotation. */
const solutionFilterSchema = z
  .strictObject({
    q: z
      .string()
      .trim()
      .max(500)
      .describe("A phrase in the problem or a step, in any case, or a sample's id"),
    ids: idList,
    exceptIds: idList,
    attemptsAt: whole.describe("Has steps, and the same problem as the solution with this number"),
    state: z.enum(SOLUTION_STATES),
    generation: whole,
    disagreed: yesOrNo,
    leased: yesOrNo.describe("In someone's hands now"),
    firstError: whole.min(-1).describe("Of the consensus, from 0; -1 for none"),
    firstErrorFrom: whole.min(0).describe("The consensus's first error is this or later"),
    doneFrom: whole.describe("Finished in Stepmark at or after this moment"),
    doneBefore: whole.describe("Finished in Stepmark before this moment"),
    meta: z
      .string()
      .regex(/^[^=]+=/, "must be key=value")
      .describe("key=value, in a sample's metadata"),
    annotator: z.string().describe("A person's name, or an imported labeler's as the pages show it"),
    kind: z.enum(ANNOTATION_KINDS),
    finishReason: z.enum(FINISH_REASONS),
    standing: z.enum(STANDINGS),
    unchecked: yesOrNo,
    tooFast: yesOrNo.describe("Submitted faster than anyone could read it"),
    asOnQuality: yesOrNo.describe(
      "Only what Quality counts: real work and hidden gold, and for `tooFast` only timed verdicts",
    ),
    rating: whole.pipe(ratingSchema).describe("Given to any step"),
  })
  .partial();
export type SolutionFilter = z.infer<typeof solutionFilterSchema>;

const scanQuery = solutionFilterSchema.extend({
  after: whole.min(0).default(0).describe("The `next` of the answer before"),
});
const scanned = {
  next: z.int().nullable().describe("Where to go on from. Null once every solution has been looked at"),
};

const summary = {
  id: z.int(),
  state: z.enum(SOLUTION_STATES),
  generation: z.int().nullable(),
  prioritised: z.boolean(),
  disagreed: z.boolean(),
  firstError: z.int().nullable(),
};

const solutionRowSchema = z.object({
  ...summary,
  problem: z.string(),
  stepCount: z.int(),
  annotations: z.int(),
  gold: goldVerdictSchema.nullable(),
  /** The first step that holds the phrase searched for, with the text on either side. */
  found: z
    .object({
      step: z.int(),
      before: z.string(),
      text: z.string(),
      after: z.string(),
      paragraph: z
        .object({ text: z.string(), at: z.int() })
        .optional()
        .describe("Where it may hold a formula: the whole paragraph, and the phrase's place in it"),
    })
    .nullable(),
});
export type SolutionRow = z.infer<typeof solutionRowSchema>;

export const SOLUTION_ACTIONS = ["queue", "withdraw", "prioritise", "deprioritise", "relabel"] as const;
export type SolutionAction = (typeof SOLUTION_ACTIONS)[number];

const bulkChangeSchema = z
  .strictObject({
    action: z.enum(SOLUTION_ACTIONS),
    filter: solutionFilterSchema.describe("An empty filter matches every solution"),
    wholeProblem: z
      .boolean()
      .optional()
      .describe("With `withdraw`: the other solutions to their problems too"),
    dryRun: z.boolean().default(false),
  })
  .refine(({ action, wholeProblem }) => !wholeProblem || action === "withdraw", {
    path: ["wholeProblem"],
    error: "Only a withdrawal can take in the whole problem",
  });
export type BulkChange = z.infer<typeof bulkChangeSchema>;

const bulkOutcomeSchema = z.object({
  matched: z.int(),
  changed: z.int(),
  others: othersOfProblemSchema.optional().describe("In a withdrawal's dry run"),
});
export type BulkOutcome = z.infer<typeof bulkOutcomeSchema>;

const solutionDetailSchema = z.object({
  ...summary,
  task: taskSchema,
  referenceSolution: z.string().nullable(),
  isCorrect: z.boolean().nullable(),
  placement: z.enum(PLACEMENTS),
  round: z.int(),
  reviewReason: z.enum(REVIEW_REASONS).nullable(),
  /** The actions that its current state allows. */
  actions: z.array(z.enum(SOLUTION_ACTIONS)),
  gold: z
    .object({ use: z.enum(GOLD_USES), state: z.enum(GOLD_STATES), verdict: goldVerdictSchema })
    .nullable(),
  consensus: z
    .object({
      firstError: z.int(),
      labels: labelsSchema,
      decidedBy: z.enum(["annotator", "majority", "reviewer"]),
      votes: z.array(z.object({ firstError: z.int(), count: z.int() })),
    })
    .nullable(),
  /** Under weighted consensus, why the leading verdict leads. An accuracy of null has not been measured. */
  weighing: z
    .object({
      confidence: z.number(),
      votes: z.array(z.object({ name: z.string(), firstError: z.int(), accuracy: z.number().nullable() })),
    })
    .nullable(),
  annotations: z.array(
    z.object({
      id: z.int(),
      name: z.string(),
      kind: z.enum(ANNOTATION_KINDS),
      standing: z.enum(STANDINGS),
      round: z.int(),
      generation: z.int().nullable(),
      imported: z.boolean(),
      tieBreak: z.boolean(),
      unchecked: z.boolean(),
      tooFast: z.boolean(),
      suggestedBy: z.string().nullable(),
      contest: z.string().nullable(),
      /** Oldest first. */
      revisions: z.array(
        z.object({
          number: z.int(),
          timestamp: z.string(),
          at: moment.nullable(),
          activeMs: z.number().nullable(),
          guidelinesVersion: z.int().nullable(),
          labels: labelsSchema,
        }),
      ),
    }),
  ),
  sampleCount: z.int(),
  /** The first 100. */
  samples: z.array(
    z.object({
      id: z.string(),
      fileName: z.string().nullable(),
      answer: z.string().nullable(),
      isCorrect: z.boolean().nullable(),
      metadata: z.record(z.string(), z.unknown()),
    }),
  ),
});
export type SolutionDetail = z.infer<typeof solutionDetailSchema>;

export const solutionRoutes = {
  "GET /projects/{name}/solutions": {
    summary: "Matching solutions in import order: as many as a short search finds, which may be none yet",
    access: "manager",
    query: scanQuery.extend({ limit: whole.min(1).max(200).default(50) }),
    response: z.object({ solutions: z.array(solutionRowSchema), ...scanned }),
  },
  "GET /projects/{name}/solution-count": {
    summary: "Count matching solutions for a short while. Add up the answers until `next` is null",
    access: "manager",
    query: scanQuery,
    response: z.object({ count: z.int(), ...scanned }),
  },
  "POST /projects/{name}/solution-changes": {
    summary: "Queue, withdraw, prioritise or relabel the matching solutions to which that applies",
    access: "manager",
    body: bulkChangeSchema,
    response: bulkOutcomeSchema,
  },
  "GET /projects/{name}/solutions/{id}": {
    summary: "A solution with its consensus, samples, and every annotation and revision",
    access: "manager",
    response: solutionDetailSchema,
  },
} satisfies Routes;
