import { z } from "zod";
import { labelsSchema } from "../annotation.ts";
import { statisticSchema } from "../statistic.ts";
import { ANNOTATION_KINDS, REVIEW_REASONS, SOLUTION_STATES } from "../vocabulary.ts";
import { claimBodySchema, claimSchema, taskSchema } from "./labelling.ts";
import { done, type Routes } from "./route.ts";

const reviewReason = z.enum(REVIEW_REASONS);

const reviewQueueSchema = z.object({
  /** The first 100 that the caller may decide, most urgent first. */
  cases: z.array(z.object({ id: z.int(), problem: z.string(), reason: reviewReason, waiting: z.boolean() })),
  total: z.int(),
  /** Left to other reviewers, because the caller labelled them. */
  own: z.int(),
  /** Cases that nobody can decide, because every reviewer and admin has labelled them. */
  unreviewable: z.int(),
  /** What would unblock those, where there are any. */
  advice: z.string().optional(),
  /** The caller's 20 newest decisions. A first error of null is a withdrawal. */
  decided: z.array(
    z.object({ id: z.int(), problem: z.string(), firstError: z.int().nullable(), at: z.number() }),
  ),
  /** Disagreements that are waiting for another annotator. */
  disputed: z.int(),
  errorRate: statisticSchema,
});
export type ReviewQueue = z.infer<typeof reviewQueueSchema>;

/** A problem's other solutions that are not withdrawn: those that `wholeProblem` withdraws, and gold, which stays. */
export const othersOfProblemSchema = z.object({ solutions: z.int(), gold: z.int() });

const reviewCaseSchema = z.object({
  id: z.int(),
  task: taskSchema,
  referenceSolution: z.string().nullable(),
  isCorrect: z.boolean().nullable(),
  state: z.enum(SOLUTION_STATES),
  reason: reviewReason.nullable(),
  /** Changes whenever the case does. A decision that quotes an older one is refused. */
  version: z.string(),
  /** Whether a decision would correct the caller's own, as a new revision of it. */
  correcting: z.boolean(),
  others: othersOfProblemSchema,
  annotations: z.array(
    z.object({
      id: z.int(),
      name: z.string(),
      kind: z.enum(ANNOTATION_KINDS),
      labels: labelsSchema,
      firstError: z.int().nullable(),
      activeMs: z.number().nullable(),
      contest: z.string().nullable(),
    }),
  ),
});
export type ReviewCase = z.infer<typeof reviewCaseSchema>;

const common = {
  note: z.string().max(5000).optional(),
  version: z.string().optional(),
  activeMs: z.number().min(0).max(1e10).default(0),
};
const asGold = z.boolean().default(false);
const decisionSchema = z.discriminatedUnion("action", [
  z.strictObject({ action: z.literal("accept"), annotation: z.int(), asGold, ...common }),
  z.strictObject({ action: z.literal("label"), labels: labelsSchema, asGold, ...common }),
  z.strictObject({
    action: z.literal("withdraw"),
    wholeProblem: z.boolean().optional().describe("Withdraw the problem's other solutions too"),
    ...common,
  }),
]);
export type Decision = z.infer<typeof decisionSchema>;

export const reviewRoutes = {
  "GET /projects/{name}/review": {
    summary: "The review queue. With `disputed`, the disagreements that still wait for an annotator",
    access: "reviewer",
    query: z.strictObject({ show: z.enum(["review", "disputed"]).default("review") }),
    response: reviewQueueSchema,
  },
  "GET /projects/{name}/review/{id}": {
    summary: "A case, with everyone's ratings",
    access: "reviewer",
    response: reviewCaseSchema,
  },
  "PUT /projects/{name}/review/{id}": {
    summary:
      "Decide a case: accept a verdict, give one, or withdraw the solution. Deciding again corrects the caller's own decision",
    access: "reviewer",
    body: decisionSchema,
    response: done,
  },
  "POST /projects/{name}/spot-checks/claim": {
    summary: "Lease a random sample of finished solutions to label blind, which measures the error rate",
    access: "reviewer",
    body: claimBodySchema,
    response: claimSchema,
  },
} satisfies Routes;
