import { z } from "zod";
import { done, errorSchema, moment, type Routes } from "./route.ts";

export const JOB_KINDS = [
  "import",
  "export",
  "changes",
  "report",
  "undo",
  "deletion",
  "selection",
  "run",
  "indexing",
  "preview",
  "cleanup",
  "weights",
  "promotion",
] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export const JOB_STATES = ["running", "done", "failed", "cancelled"] as const;
export type JobState = (typeof JOB_STATES)[number];

export const jobSchema = z.object({
  id: z.string(),
  kind: z.enum(JOB_KINDS),
  state: z.enum(JOB_STATES),
  actor: z.string(),
  /** From 0 to 1. */
  progress: z.number(),
  activity: z.string(),
  result: z.unknown(),
  error: errorSchema.shape.error.nullable(),
  createdAt: moment,
  finishedAt: moment.nullable(),
});
export type Job<Result = unknown> = Omit<z.infer<typeof jobSchema>, "result"> & { result: Result | null };

export const describedJobSchema = jobSchema.extend({
  fileName: z.string().nullable().describe("The file that it reads, if any"),
  preview: z.boolean().describe("Whether it only says what would happen"),
});
export type DescribedJob = z.infer<typeof describedJobSchema>;

export const jobRoutes = {
  "GET /jobs/{id}": {
    summary:
      "A job's progress or outcome. With `wait`, the answer comes when it ends, or after that many seconds",
    access: "manager",
    projectFrom: "job",
    query: z.strictObject({ wait: z.coerce.number().min(0).max(60).default(0) }),
    response: describedJobSchema,
  },
  "POST /jobs/{id}/cancel": {
    summary: "Ask a job to stop",
    access: "manager",
    projectFrom: "job",
    response: done,
  },
  "POST /projects/{name}/reports": {
    summary: "Work a report or an evaluation out afresh, as a job whose result is the whole of it",
    access: "manager",
    body: z.strictObject({
      report: z.string().describe("Such as quality, judges, necessity, bestOfN, firstError or steps"),
      options: z
        .record(z.string(), z.unknown())
        .default({})
        .describe("As in the query of the report's own route"),
    }),
    response: jobSchema,
    jobResult: z
      .record(z.string(), z.unknown())
      .describe("The `value` of the report's own route, with its long lists"),
  },
  "GET /projects/{name}/jobs": {
    summary: "The project's 20 newest jobs that match",
    access: "manager",
    query: z
      .strictObject({
        kind: z.enum(JOB_KINDS),
        state: z.enum(JOB_STATES),
        preview: z.union([z.boolean(), z.stringbool()]),
      })
      .partial(),
    response: z.array(describedJobSchema),
  },
} satisfies Routes;
