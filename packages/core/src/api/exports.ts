import { z } from "zod";
import { jobSchema } from "./jobs.ts";
import { done, moment, nameSchema, type Routes } from "./route.ts";

export const EXPORT_FORMATS = ["prm800k", "stepmark", "trl", "processbench", "messages", "csv"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const day = z.iso.date("must be a day, such as 2025-03-31");

export const exportOptionsSchema = z.strictObject({
  format: z.enum(EXPORT_FORMATS).default("prm800k"),
  training: z.boolean().default(false),
  force: z.boolean().default(false),
  counted: z.boolean().default(false).describe("Leave out held, discarded and replaced annotations"),
  /** Keeps the file under this name, to be downloaded again unchanged. */
  keepAs: nameSchema.optional(),
  modelLabels: z.boolean().default(false),
  neutral: z.enum(["positive", "negative"]).default("positive"),
  alternatives: z.boolean().default(false),

  // Filters. A list matches any of its values.
  generation: z.array(z.int()).min(1).optional(),
  annotator: z.array(z.string().min(1)).min(1).optional().describe("People's names, or labelers' ids"),
  from: day.optional().describe("The first day, in UTC"),
  to: day.optional().describe("The last day, in UTC"),
  guidelinesVersion: z.array(z.int().min(1)).min(1).optional(),

  minConfidence: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("Under weighted consensus, only training verdicts this sure, and reviewers'"),
  side: z.enum(["train", "test"]).optional().describe("Export one side of a split by problem"),
  split: z.boolean().default(false).describe("With `dataset`, export both sides"),
  testShare: z.number().gt(0).lt(1).default(0.1),
  seed: z.int().default(0),
  parquet: z.boolean().default(false).describe("Write one Parquet file"),
  dataset: z
    .boolean()
    .default(false)
    .describe("Write a zip of Parquet files and a card, for Hugging Face's `datasets`"),
  card: z.boolean().default(false).describe("Also write a dataset card"),
});
export type ExportOptions = z.infer<typeof exportOptionsSchema>;

/** Why solutions are left out of a training export. */
export const LEFT_OUT = [
  "gold",
  "screening",
  "unfinished",
  "held",
  "unresolved",
  "withdrawn",
  "heldOut",
] as const;
export type LeftOut = (typeof LEFT_OUT)[number];

/** Why records are skipped: a filter, the split, being a model's labels, or not fitting the format. */
const PASSED_OVER = ["filtered", "otherSide", "modelLabels", "unwritable"] as const;
export type PassedOver = (typeof PASSED_OVER)[number];

/** Why an annotation has no vote: its standing, or a relabel that opened a new round. */
const UNCOUNTED = ["held", "discarded", "replaced"] as const;
export type Uncounted = (typeof UNCOUNTED)[number];

/** The result of an export job. */
const exportSummarySchema = z.object({
  format: z.enum(EXPORT_FORMATS),
  training: z.boolean(),
  records: z.int(),
  sides: z
    .partialRecord(z.enum(["train", "test"]), z.int())
    .optional()
    .describe("The records on each side of a dataset that is split"),
  leftOut: z
    .record(z.enum(LEFT_OUT), z.int())
    .nullable()
    .describe("Solutions, by reason. Null unless it is a training export"),
  passedOver: z.record(z.enum(PASSED_OVER), z.int()),
  uncounted: z
    .record(z.enum(["included", "leftOut"]), z.record(z.enum(UNCOUNTED), z.int()))
    .describe("The annotations without a vote that the export holds, and those that `counted` left out"),
  warnings: z.array(z.string()),
  file: z.string().nullable().describe("The id of the stored file, where there is one"),
  card: z.string().nullable().describe("The dataset card in Markdown, where it was asked for"),
  cardFile: z.string().nullable(),
});
export type ExportSummary = z.infer<typeof exportSummarySchema>;

const exportFileSchema = z.object({
  id: z.string(),
  name: z.string().nullable(),
  fileName: z.string(),
  bytes: z.int(),
  sha256: z.string(),
  description: z.string(),
  createdAt: moment,
});
export type ExportFile = z.infer<typeof exportFileSchema>;

export const exportRoutes = {
  "POST /projects/{name}/exports": {
    summary: "Write an export, as a job. The result's `file` is the id to download",
    access: "manager",
    body: exportOptionsSchema,
    response: jobSchema,
    jobResult: exportSummarySchema,
  },
  "GET /projects/{name}/exports": {
    summary: "Exports kept under a name, and those of the last day",
    access: "manager",
    response: z.array(exportFileSchema),
  },
  "GET /projects/{name}/exports/{id}": {
    summary: "Download an export, by its id or its name",
    access: "manager",
  },
  "DELETE /projects/{name}/exports/{id}": {
    summary: "Delete an export's file",
    access: "manager",
    response: done,
  },
} satisfies Routes;
