import { z } from "zod";
import { statisticSchema } from "../statistic.ts";
import { formatNumber, formatPercent, plural } from "../wording.ts";
import { jobSchema } from "./jobs.ts";
import { done, moment, nameSchema, type Routes, reportOf } from "./route.ts";

export const RUN_KINDS = ["generate", "judge", "rollouts", "necessity"] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const PROMPT_NAMES = [...RUN_KINDS] as const;
export type PromptName = (typeof PROMPT_NAMES)[number];

export const RUN_SCOPES = ["all", "pool", "labelled", "gold"] as const;

export const runOptionsSchema = z.strictObject({
  kind: z.enum(RUN_KINDS),
  /** The name of a stored model. A caller never supplies a URL. */
  model: nameSchema,
  /** Solutions per problem for generate, completions per prefix for rollouts. */
  samples: z.int().min(1).max(1000).default(4),
  /** Only the first so many problems or solutions. */
  limit: z.int().min(1).optional(),
  only: z.enum(RUN_SCOPES).default("all"),
  scorer: nameSchema.optional(),
  maxCalls: z.int().min(1).default(10_000),
  concurrency: z.int().min(1).max(256).default(4),
  /** Node's fetch waits at most 300 seconds for a reply to begin. */
  timeout: z.number().positive().max(300).default(300),
  maxTokens: z.int().min(1).default(4096),
  temperature: z.number().min(0).max(2).optional(),
});
export type RunOptions = z.infer<typeof runOptionsSchema>;

/** How a call can fail, with the words for a count of such calls. */
export const CALL_FAILURES = {
  empty: "empty",
  "cut-off": "cut off",
  refused: "refused",
  malformed: "malformed",
  rejected: "rejected by the server",
  "rate-limited": "still rate-limited after retries",
  "server-error": "met a server error",
  unreachable: "could not reach the server",
  timeout: "timed out",
} as const;
export type CallFailure = keyof typeof CALL_FAILURES;

const runPlanSchema = z.object({
  /** Problems for generate, and otherwise solutions. */
  items: z.int(),
  /** Those that the run cannot use. */
  skipped: z.int(),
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

const UNUSABLE: Record<RunKind, string> = {
  generate: "",
  judge: "no step to rate",
  rollouts: "no expected answer or no step to rate",
  necessity: "no final answer or no step before it",
};

export function describeRunPlan({ kind, maxCalls }: RunOptions, plan: RunPlan): string {
  return [
    `${plural(plan.calls, "call")} for ${plural(plan.items, kind === "generate" ? "problem" : "solution")}.`,
    plan.reused > 0 && `${plural(plan.reused, "stored reply", "stored replies")} will be used again.`,
    plan.skipped > 0 && `Left out, with ${UNUSABLE[kind]}: ${plural(plan.skipped, "solution")}.`,
    plan.calls > maxCalls && `The run will stop at its cap of ${plural(maxCalls, "call")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeRunResults({ options, results, scorer }: ModelRun): string {
  if (options.kind === "generate") return `${plural(results, "sample")} stored`;
  return `${plural(results, "solution")} ${scorer ? `scored as ${scorer}` : "tested"}`;
}

export function describeRunFailures({ failures }: RunTally): string[] {
  return failures.map(
    ({ kind, count, example }) => `${formatNumber(count)} ${CALL_FAILURES[kind as CallFailure]}: ${example}`,
  );
}

const askedAgainSchema = z.object({ answer: z.string(), changed: z.boolean() });

/** `changed` is against `withAll`. Null stands for a step that was not tested, or a call that failed. */
const necessityProbeSchema = z.object({
  stated: z.string(),
  /** Here `changed` is against the stated answer. */
  withAll: askedAgainSchema,
  withNone: askedAgainSchema,
  withoutStep: z.array(askedAgainSchema.nullable()),
});
export type NecessityProbe = z.infer<typeof necessityProbeSchema>;

const reasoningSchema = z.object({
  verdict: z.enum(["genuine", "scaffolding", "decoration"]),
  /** Whether the verdict is the same over the whole of the intervals. */
  settled: z.boolean(),
  stepsNeeded: statisticSchema,
  changedWithNone: statisticSchema,
  reproduced: statisticSchema,
});
export type ReasoningVerdict = z.infer<typeof reasoningSchema>;

const necessityReportSchema = z.object({
  threshold: z.number(),
  generators: z.array(reasoningSchema.extend({ generator: z.string().nullable(), model: z.string() })),
});
export type NecessityReport = z.infer<typeof necessityReportSchema>;

export function describeNecessityRule(threshold: number): string {
  const share = formatPercent(threshold);
  return `Genuine: removing one step changes the answer for at least ${share} of steps. Scaffolding: it does not, but removing them all changes it for at least ${share} of solutions. Decoration: neither. A verdict is tentative while a 95% interval that it rests on spans ${share}.`;
}

export const triageOptionsSchema = z.strictObject({
  /** A step is risky when its chance of being right is under this. */
  threshold: z.number().min(0).max(1).default(0.7),
  sampleShare: z.number().positive().max(1).default(0.1),
  dryRun: z.boolean().default(false),
});
export type TriageOptions = z.infer<typeof triageOptionsSchema>;

/** The result of a triage job. `passed` includes `sampled`. */
export interface TriageSummary {
  risky: number;
  passed: number;
  sampled: number;
  /** Null for a dry run. */
  generation: number | null;
}

export function describeTriage({ risky, passed, sampled, generation }: TriageSummary): string {
  const picks = `${plural(risky, "solution")} with a risky step, and ${formatNumber(sampled)} drawn at random from the other ${formatNumber(passed)}`;
  return generation === null ? `This would queue ${picks}.` : `Queued ${picks}, as generation ${generation}.`;
}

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

export const runRoutes = {
  "GET /models": {
    summary: "The models that the operator has connected with `stepmark model add`",
    access: "admin",
    response: z.array(z.object({ name: z.string(), model: z.string() })),
  },
  "GET /projects/{name}/prompts": {
    summary: "The prompts that runs use",
    access: "admin",
    response: z.array(promptSchema),
  },
  "PUT /projects/{name}/prompts/{prompt}": {
    summary: "Edit a prompt. Null brings the default back",
    access: "admin",
    body: z.strictObject({ text: z.string().max(50_000).nullable() }),
    response: done,
  },
  "POST /projects/{name}/run-plans": {
    summary: "Count the calls that a run would make, as a job. No model is called",
    access: "admin",
    body: runOptionsSchema,
    response: jobSchema,
  },
  "POST /projects/{name}/runs": {
    summary: "Start a run. Follow it, or cancel it, through its job",
    access: "admin",
    body: runOptionsSchema,
    response: runSchema,
  },
  "GET /projects/{name}/runs": {
    summary: "The project's 20 newest runs",
    access: "admin",
    response: z.array(runSchema),
  },
  "GET /projects/{name}/judges": {
    summary: "How each judge compares with people and with gold, and what its triages missed",
    access: "admin",
    response: reportOf(z.array(judgeReportSchema)),
  },
  "POST /projects/{name}/judges/{scorer}/triage": {
    summary: "Queue the pool's solutions with a risky step and a random sample of the rest, as a job",
    access: "admin",
    body: triageOptionsSchema,
    response: jobSchema,
  },
  "POST /projects/{name}/judges/{scorer}/labels": {
    summary: "Store a judge's ratings as a model's annotations, for exports that ask for them, as a job",
    access: "admin",
    response: jobSchema,
  },
  "GET /projects/{name}/necessity": {
    summary: "Whether each generator's reasoning looks genuine, scaffolding or decoration",
    access: "admin",
    response: reportOf(necessityReportSchema),
  },
  "GET /projects/{name}/necessity/{solution}": {
    summary: "Which steps of a solution each model needed for its answer",
    access: "admin",
    response: z.object({
      steps: z.array(z.string()),
      probes: z.array(necessityProbeSchema.extend({ model: z.string() })),
    }),
  },
} satisfies Routes;
