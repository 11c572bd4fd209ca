import { z } from "zod";
import { goldVerdictSchema } from "../solution.ts";
import { ANNOTATOR_STATUSES, GOLD_STATES, GOLD_USES } from "../vocabulary.ts";
import { taskSchema } from "./labelling.ts";
import { type Routes, reportOf } from "./route.ts";

const goldUse = z.enum(GOLD_USES);

const goldRowSchema = z.object({
  /** The solution's id. */
  id: z.int(),
  problem: z.string(),
  use: goldUse,
  state: z.enum(GOLD_STATES),
  firstErrors: z.array(z.int()),
  onProbation: z.boolean(),
  /** Written or last confirmed under older guidelines. */
  unconfirmed: z.boolean(),
  /** The first answers of qualified annotators. */
  answered: z.int(),
  missed: z.int(),
  /** What those who missed it chose, most often first. Null stands for giving up. */
  choseInstead: z.array(z.object({ firstError: z.int().nullable(), count: z.int() })),
  contests: z.array(z.object({ name: z.string(), note: z.string() })),
});
export type GoldRow = z.infer<typeof goldRowSchema>;

const guessSchema = z.object({ strategy: z.string(), agreed: z.int(), of: z.int(), passes: z.boolean() });
export type Guess = z.infer<typeof guessSchema>;

const goldSummarySchema = z.object({
  active: z.record(goldUse, z.int()),
  suspended: z.int(),
  retired: z.int(),
  unconfirmed: z.int(),
  /** Suspended and contested questions, then those most often missed. */
  mostMissed: z.array(goldRowSchema),
  guesses: z.object({ gold: z.array(guessSchema), screening: z.array(guessSchema) }),
  supply: z.object({
    /** The hidden gold that one annotator will meet in their share of the remaining queue. */
    needed: z.int(),
    annotators: z.int(),
    /** The annotator with the least unseen gold, and the real tasks that it will last for. */
    leastUnseen: z.object({ name: z.string(), unseen: z.int(), tasks: z.int().nullable() }).nullable(),
    unchecked: z.int(),
  }),
  /** Ways in which hidden gold looks different from the real work. */
  tells: z.array(z.string()),
  /** The pilot's solutions: still to be labelled, finished with no dissent, waiting for review, and decided by a reviewer. */
  pilot: z.object({ waiting: z.int(), agreed: z.int(), disagreed: z.int(), decided: z.int() }),
  /** Finished solutions that could be promoted: on a sole verdict, and on two or more that agree. */
  promotable: z.object({ any: z.int(), confirmed: z.int() }),
});
export type GoldSummary = z.infer<typeof goldSummarySchema>;

const statusChangeSchema = z.object({
  name: z.string(),
  from: z.enum(ANNOTATOR_STATUSES),
  to: z.enum(ANNOTATOR_STATUSES),
  /** Pausing or failing someone. It happens only with `enforce`. */
  needsConsent: z.boolean(),
  /** Held annotations that a lifted pause releases, unless `keepHeld` is set. */
  releases: z.int().optional(),
});
export type StatusChange = z.infer<typeof statusChangeSchema>;

const regradeSchema = z.object({
  regraded: z.int(),
  changes: z.array(statusChangeSchema),
  /** Set when the edit leaves too few screening questions for an exam. */
  shortfall: z.object({ questions: z.int(), needed: z.int() }).optional(),
});
export type Regrade = z.infer<typeof regradeSchema>;

const goldEditSchema = z.strictObject({
  verdict: goldVerdictSchema.strict().optional(),
  use: goldUse.optional(),
  retired: z.boolean().optional(),
  basedOn: z
    .strictObject({ verdict: goldVerdictSchema.strict(), use: goldUse, retired: z.boolean() })
    .optional()
    .describe("The gold as the caller saw it. If it has changed since, nothing is saved"),
  /** Says what would happen, and changes nothing. */
  dryRun: z.boolean().default(false),
  /** The admin's consent for the regrade to pause or fail people. */
  enforce: z.boolean().default(false),
  /** Where the regrade lifts a pause, the work that it held stays held. */
  keepHeld: z.boolean().default(false),
});
export type GoldEdit = z.infer<typeof goldEditSchema>;

const newGoldSchema = z.strictObject({
  /** A stored solution's id, or the text of a new one. */
  solution: z.union([
    z.int(),
    z.strictObject({
      problem: z.string().trim().min(1),
      expectedAnswer: z.string().nullable().default(null),
      steps: z.array(z.string().trim().min(1)).min(1),
    }),
  ]),
  verdict: goldVerdictSchema.strict(),
  use: goldUse.default("gold"),
});
export type NewGold = z.infer<typeof newGoldSchema>;

const promotionSchema = z.strictObject({
  use: goldUse.default("gold"),
  from: z.union([z.enum(["pilot", "finished"]), z.array(z.int()).min(1).max(2000)]),
  count: z.int().min(1).max(2000).default(2000).describe("At most this many, chosen at random"),
  minVotes: z
    .int()
    .min(1)
    .default(1)
    .describe("How many people must have given the verdict, with none against"),
});
export type Promotion = z.infer<typeof promotionSchema>;

export const goldRoutes = {
  "GET /projects/{name}/gold": {
    summary: "The gold questions, newest first, 50 at a time",
    access: "manager",
    query: z.strictObject({
      show: z.enum([...GOLD_USES, "suspended", "retired", "unconfirmed"]).optional(),
      before: z.coerce.number().int().optional(),
    }),
    response: z.object({ golds: z.array(goldRowSchema), next: z.int().nullable() }),
  },
  "GET /projects/{name}/gold-summary": {
    summary: "The health of the gold: misses, guessing, how much is unseen, and what gives it away",
    access: "manager",
    response: reportOf(goldSummarySchema),
  },
  "GET /projects/{name}/gold/{id}": {
    summary: "A solution and its gold verdict, if it has one. The id `random` draws an untouched solution",
    access: "manager",
    response: z.object({
      id: z.int(),
      task: taskSchema,
      referenceSolution: z.string().nullable(),
      gold: goldRowSchema.extend({ verdict: goldVerdictSchema }).nullable(),
    }),
  },
  "POST /projects/{name}/gold": {
    summary: "Write a gold question",
    access: "manager",
    body: newGoldSchema,
    response: z.object({ id: z.int() }),
  },
  "PATCH /projects/{name}/gold/{id}": {
    summary: "Correct, confirm, retire or restore a gold, and regrade everyone who answered it",
    access: "manager",
    body: goldEditSchema,
    response: regradeSchema,
  },
  "POST /projects/{name}/gold-confirmation": {
    summary: "Confirm that all the gold holds under the current guidelines",
    access: "manager",
    response: z.object({ confirmed: z.int() }),
  },
  "POST /projects/{name}/gold-promotions": {
    summary: "Make gold of labelled solutions on whose verdict everyone agrees",
    access: "manager",
    body: promotionSchema,
    response: z.object({ promoted: z.int() }),
  },
  "POST /projects/{name}/pilot": {
    summary: "Set a random sample aside for reviewers and admins to label blind",
    access: "manager",
    body: z.strictObject({ count: z.int().min(1).max(2000) }),
    response: z.object({ solutions: z.int() }),
  },
  "DELETE /projects/{name}/pilot": {
    summary: "End the pilot: what was not promoted returns to the queue",
    access: "manager",
    response: z.object({ solutions: z.int() }),
  },
} satisfies Routes;
