import { z } from "zod";
import { SPLIT_MODES } from "../import-options.ts";
import { RUN_DEFAULTS, TRIAGE_DEFAULTS } from "../run-defaults.ts";
import { statisticSchema } from "../statistic.ts";
import { jobSchema } from "./jobs.ts";
import { done, moment, nameSchema, type Routes, reportOf } from "./route.ts";

export const PROMPTED_KINDS = ["generate", "judge", "rollouts", "necessity"] as const;
export type PromptedKind = (typeof PROMPTED_KINDS)[number];
export const RUN_KINDS = [...PROMPTED_KINDS, "score"] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const PROMPT_NAMES = [...PROMPTED_KINDS, "step"] as const;
export type PromptName = (typeof PROMPT_NAMES)[number];

export const REWARD_STYLES = ["qwen-prm", "math-shepherd", "plus-minus", "outcome"] as const;
export type RewardStyle = (typeof REWARD_STYLES)[number];

export const RUN_SCOPES = ["all", "pool", "labelled", "gold"] as const;

export const runOptionsSchema = z.strictObject({
  kind: z.enum(RUN_KINDS),
  /** The name of a stored model. A caller never supplies a URL. */
  model: nameSchema,
  /** Solutions per problem for generate, completions per prefix for rollouts. */
  samples: z.int().min(1).max(1000).default(RUN_DEFAULTS.samples),
  /** Limits the run to this many problems or solutions, from the first. */
  limit: z.int().min(1).optional(),
  only: z.enum(RUN_SCOPES).default(RUN_DEFAULTS.only),
  scorer: nameSchema.optional(),
  maxCalls: z.int().min(1).default(RUN_DEFAULTS.maxCalls),
  concurrency: z.int().min(1).max(256).default(RUN_DEFAULTS.concurrency),

  timeout: z.number().positive().max(86_400).default(RUN_DEFAULTS.timeout),
  maxTokens: z.int().min(1).default(RUN_DEFAULTS.maxTokens),
  temperature: z.number().min(0).max(2).optional(),
  split: z.enum(SPLIT_MODES).optional().describe("generate: how replies are cut into steps"),
  estimate: z
    .enum(["soft", "hard"])
    .optional()
    .describe("rollouts: the share that succeed, or 1 if any does"),
  prefix: z
    .enum(["continue", "prompt"])
    .optional()
    .describe(
      "rollouts: whether the model continues the steps as its own message. By default it does where the server can",
    ),
  shuffle: z.boolean().optional().describe("necessity: also ask with the steps shuffled"),
  sufficiency: z.boolean().optional().describe("necessity: also ask with each step alone"),
});
export type RunOptions = z.infer<typeof runOptionsSchema>;

const runPlanSchema = z.object({
  /** Problems for generate, and otherwise solutions. */
  items: z.int(),
  /** Those that the run cannot use. */
  skipped: z.int(),
  /** Of the items, those whose pictures the model will not see. Absent if none. */
  withPictures: z.int().optional(),
  /** Calls to make, and calls saved because their replies are stored. */
  calls: z.int(),
  reused: z.int(),
});
export type RunPlan = z.infer<typeof runPlanSchema>;

const runTallySchema = z.object({
  plan: runPlanSchema.nullable(),
  /** Every request sent, retries included. */
  calls: z.int(),
  answered: z.int(),
  failures: z.array(z.object({ kind: z.string(), count: z.int(), example: z.string() })),
  promptTokens: z.int(),
  completionTokens: z.int(),
  /** Samples imported by generate, and otherwise solutions with a result. */
  results: z.int(),
  /** What was noticed of the server, and changed to suit it. */
  notes: z.array(z.string()).optional(),
});
export type RunTally = z.infer<typeof runTallySchema>;

/** `capped` stopped at `maxCalls`. `interrupted` lost its process. */
const RUN_STATES = ["running", "done", "capped", "failed", "cancelled", "interrupted"] as const;
export type RunState = (typeof RUN_STATES)[number];

const runSchema = runTallySchema.extend({
  id: z.int(),
  options: runOptionsSchema,
  scorer: z.string().nullable(),
  state: z.enum(RUN_STATES),
  failed: z.int(),
  error: z.string().nullable(),
  job: jobSchema.nullable(),
  createdAt: moment,
});
export type ModelRun = z.infer<typeof runSchema>;

const askedAgainSchema = z.object({ answer: z.string(), changed: z.boolean() });

/** `changed` compares with the answer of `withAll`. Null is a step that was not tested, or a failed call. */
const necessityProbeSchema = z.object({
  stated: z.string(),
  /** Here `changed` compares with the stated answer. */
  withAll: askedAgainSchema,
  withNone: askedAgainSchema,
  withoutStep: z.array(askedAgainSchema.nullable()),
  shuffled: askedAgainSchema.optional(),
  onlyStep: z.array(askedAgainSchema.nullable()).optional(),
});
export type NecessityProbe = z.infer<typeof necessityProbeSchema>;

const reasoningSchema = z.object({
  verdict: z.enum(["genuine", "scaffolding", "decoration"]),
  /** Whether the verdict is the same over the whole of the intervals. */
  settled: z.boolean(),
  stepsNeeded: statisticSchema,
  changedWithNone: statisticSchema,
  reproduced: statisticSchema,
  /** Accuracy with all the steps, less that with none, on the solutions that have an expected answer. */
  accuracyGain: statisticSchema,
  changedWhenShuffled: statisticSchema,
  /** The share of steps that give the answer alone. */
  stepsSufficient: statisticSchema,
});
export type ReasoningVerdict = z.infer<typeof reasoningSchema>;

const necessityReportSchema = z.object({
  threshold: z.number(),
  generators: z.array(reasoningSchema.extend({ generator: z.string().nullable(), model: z.string() })),
});
export type NecessityReport = z.infer<typeof necessityReportSchema>;

export const triageOptionsSchema = z.strictObject({
  /** A step is risky when its chance of being right is under this. */
  threshold: z.number().min(0).max(1).default(TRIAGE_DEFAULTS.threshold),
  sampleShare: z.number().positive().max(1).default(TRIAGE_DEFAULTS.sampleShare),
  dryRun: z.boolean().default(false),
});
export type TriageOptions = z.infer<typeof triageOptionsSchema>;

/** The result of a triage job. `passed` includes `sampled`. */
const triageSummarySchema = z.object({
  risky: z.int(),
  passed: z.int(),
  sampled: z.int(),
  generation: z.int().nullable().describe("Null for a dry run"),
});
export type TriageSummary = z.infer<typeof triageSummarySchema>;

const judgeReportSchema = z.object({
  scorer: z.string(),
  solutions: z.int(),
  /** Against people's consensus. `alpha` is for negative against the rest, step by step. */
  firstError: statisticSchema,
  alpha: statisticSchema,
  correlation: statisticSchema,
  gold: statisticSchema,
  triages: z.array(
    z.object({
      id: z.int(),
      threshold: z.number(),
      risky: z.int(),
      passed: z.int(),
      sampled: z.int(),
      /** The shares of the labelled risky and sampled solutions in which people found an error. */
      hitRate: statisticSchema,
      missRate: statisticSchema,
      createdAt: moment,
    }),
  ),
});
export type JudgeReport = z.infer<typeof judgeReportSchema>;

const promptSchema = z.object({
  name: z.enum(PROMPT_NAMES),
  text: z.string(),
  edited: z.boolean(),
  required: z.array(z.string()),
  optional: z.array(z.string()),
});
export type ModelPrompt = z.infer<typeof promptSchema>;

const modelSchema = z.object({
  name: z.string(),
  model: z.string(),
  reward: z.enum(REWARD_STYLES).nullable(),
});

export const runRoutes = {
  "GET /models": {
    summary: "The models that the operator has connected with `stepmark model add`",
    access: "admin",
    response: z.array(modelSchema),
  },
  "GET /projects/{name}/models": {
    summary: "The models that the caller may use in this project. An admin may use all",
    access: "manager",
    response: z.array(
      modelSchema.extend({ allowed: z.boolean().describe("Whether its managers may use it") }),
    ),
  },
  "PUT /projects/{name}/models/{model}": {
    summary: "Let the project's managers use a model, or stop the project from using it",
    access: "admin",
    body: z.strictObject({ allowed: z.boolean() }),
    response: done,
  },
  "GET /projects/{name}/prompts": {
    summary: "The prompts that runs and the labelling screen use",
    access: "manager",
    response: z.array(promptSchema),
  },
  "PUT /projects/{name}/prompts/{prompt}": {
    summary: "Edit a prompt. Null brings the default back",
    access: "manager",
    body: z.strictObject({
      text: z.string().max(50_000).nullable(),
      basedOn: z
        .string()
        .optional()
        .describe("The text that the caller saw. If it has changed since, nothing is saved"),
    }),
    response: done,
  },
  "POST /projects/{name}/run-plans": {
    summary: "Count the calls that a run would make, as a job. No model is called",
    access: "manager",
    body: runOptionsSchema,
    response: jobSchema,
    jobResult: runPlanSchema,
  },
  "POST /projects/{name}/runs": {
    summary: "Start a run. Follow it, or cancel it, through its job",
    access: "manager",
    body: runOptionsSchema,
    response: runSchema,
  },
  "GET /projects/{name}/runs": {
    summary: "The project's 20 newest runs",
    access: "manager",
    response: z.array(runSchema),
  },
  "GET /projects/{name}/judges": {
    summary: "How each judge compares with people and with gold, and what its triages missed",
    access: "manager",
    response: reportOf(z.array(judgeReportSchema)),
  },
  "POST /projects/{name}/judges/{scorer}/triage": {
    summary: "Queue the pool's solutions with a risky step and a random sample of the rest, as a job",
    access: "manager",
    body: triageOptionsSchema,
    response: jobSchema,
    jobResult: triageSummarySchema,
  },
  "POST /projects/{name}/judges/{scorer}/labels": {
    summary: "Store a judge's ratings as a model's annotations, for exports that ask for them, as a job",
    access: "manager",
    response: jobSchema,
    jobResult: z.object({ stored: z.int(), unchanged: z.int() }),
  },
  "GET /projects/{name}/necessity": {
    summary: "Whether each generator's reasoning looks genuine, scaffolding or decoration",
    access: "manager",
    response: reportOf(necessityReportSchema),
  },
  "GET /projects/{name}/necessity/{solution}": {
    summary: "Which steps of a solution each model needed for its answer",
    access: "manager",
    response: z.object({
      steps: z.array(z.string()),
      probes: z.array(necessityProbeSchema.extend({ model: z.string() })),
    }),
  },
} satisfies Routes;
