import { z } from "zod";
import { ratingSchema } from "../annotation.ts";
import { labelReadingSchema, readOptionsSchema, SPLIT_MODES } from "../import-options.ts";
import { MAPPED_FIELDS } from "../mapped-fields.ts";
import { imageSchema } from "../solution.ts";
import { GOLD_USES } from "../vocabulary.ts";
import { jobSchema } from "./jobs.ts";
import { taskStepSchema } from "./labelling.ts";
import { moment, type Routes } from "./route.ts";

export const IMPORT_TARGETS = ["tasks", "pool", ...GOLD_USES] as const;

export const importOptionsSchema = readOptionsSchema.extend({
  as: z.enum(IMPORT_TARGETS).default("tasks"),
  withoutLabels: z.boolean().default(false),
  /** Where the file gives a stored problem another expected answer, takes that one and regrades. */
  correctAnswers: z.boolean().default(false),
  skipInvalid: z.boolean().default(false),
  dryRun: z.boolean().default(false),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

const invalidRecordSchema = z.object({ place: z.string(), field: z.string().nullable(), cause: z.string() });
export type InvalidRecord = z.infer<typeof invalidRecordSchema>;

/** What an import added or passed over. It is the result of an import job. */
const importSummarySchema = z.object({
  id: z.int().nullable().describe("The number by which it can be undone. Null for a dry run"),
  fileName: z.string(),
  format: z.string(),
  container: z.string(),
  fields: z
    .partialRecord(z.enum(MAPPED_FIELDS), z.string())
    .nullable()
    .describe("The column for each field. Null where the format fixes them"),
  split: z.enum(SPLIT_MODES).nullable(),
  as: z.enum(IMPORT_TARGETS),
  dryRun: z.boolean(),
  records: z.int(),
  solutions: z.int().describe("New ones"),
  problems: z.int().describe("New ones that came without a solution"),
  annotations: z.int().describe("New ones"),
  scores: z.int().describe("New ones: one for each sample and scorer"),
  duplicates: z.int().describe("Records of a solution that was stored already, with no new annotation"),
  skipped: z.int().describe("Invalid records. The first few are in `invalid`"),
  invalid: z.array(invalidRecordSchema),
  queued: z.int().describe("With the next three: where the file's solutions went, stored ones included"),
  labelled: z.int(),
  pooled: z.int(),
  gold: z.int(),
  unusedLabels: z
    .array(z.string())
    .describe("The keys that look like labels and were not read as labels. `notes` says how to map them"),
  differingAnswers: z.int().describe("Stored problems to which the file gives another expected answer"),
  correctedAnswers: z.int(),
  notes: z.array(z.string()),
});
export type ImportSummary = z.infer<typeof importSummarySchema>;

const importPreviewSchema = z.object({
  format: z.string(),
  container: z.string(),
  columns: z.array(z.string()),
  /** The nested values that can be mapped, as keys joined by dots. */
  paths: z.array(z.string()),
  fields: z.partialRecord(z.enum(MAPPED_FIELDS), z.string()).nullable(),
  /** Whether every field can be mapped, and not only context and labels. */
  isTable: z.boolean(),
  labelReading: labelReadingSchema,
  /** A column that was read as the first error, but is only ever 0 or 1, and so may be an outcome. */
  outcomeLike: z.string().nullable(),
  /** Of the first records. A dry run gives the whole file's. */
  unusedLabels: z.array(z.string()),
  split: z.enum(SPLIT_MODES).nullable(),
  /** Whether the steps are a trace's messages, which stay whole unless a `split` is given. */
  hasMessages: z.boolean(),
  suggestedSplit: z
    .enum(SPLIT_MODES)
    .nullable()
    .describe("Set where no split was given, and another suits the first records"),
  hasScores: z.boolean(),
  notes: z.array(z.string()),
  /** Set where the file does not suit the project's protocol. */
  warning: z.string().nullable(),
  /** Why the file could not be read any further with these options. */
  error: z.string().nullable(),
  /** The first valid records. A long one has more steps than are given. */
  records: z.array(
    z.object({
      place: z.string(),
      problem: z.string(),
      expectedAnswer: z.string().nullable(),
      images: z.array(imageSchema).optional().describe("In a preview, pictures are data URLs"),
      steps: z.array(taskStepSchema),
      stepCount: z.int(),
      /** The record's first annotation, if it has one. */
      labels: z
        .object({
          ratings: z.array(ratingSchema.nullable()),
          firstError: z.int().nullable(),
          byModel: z.boolean(),
        })
        .nullable(),
    }),
  ),
  /** Every format that can be chosen. */
  formats: z.array(z.object({ name: z.string(), title: z.string() })),
});
export type ImportPreview = z.infer<typeof importPreviewSchema>;

/** An import that has not been undone, with what it added. It is also the result of an undo job. */
export const pastImportSchema = z.object({
  id: z.int(),
  fileName: z.string(),
  format: z.string(),
  as: z.enum(IMPORT_TARGETS),
  actor: z.string(),
  at: moment,
  solutions: z.int(),
  problems: z.int(),
  annotations: z.int(),
  scores: z.int(),
  queued: z.int(),
});
export type PastImport = z.infer<typeof pastImportSchema>;

/** One upload, which may be a zip archive. Or several, each with its path among the others. */
const uploadsShape = {
  upload: z.uuid().optional(),
  files: z
    .array(z.strictObject({ upload: z.uuid(), name: z.string().min(1).max(1000) }))
    .min(1)
    .optional(),
};

export const importRoutes = {
  "POST /projects/{name}/uploads": {
    summary:
      "Upload a file to import: the body is its bytes, as application/octet-stream. It is kept for a day",
    access: "manager",
    response: z.object({ upload: z.string(), bytes: z.int() }),
  },
  "POST /projects/{name}/imports/preview": {
    summary: "How an uploaded file would be read, with its first records",
    access: "manager",
    body: readOptionsSchema.extend(uploadsShape),
    response: importPreviewSchema,
  },
  "GET /projects/{name}/imports": {
    summary: "The project's imports, newest first",
    access: "manager",
    response: z.array(pastImportSchema),
  },
  "POST /projects/{name}/imports/{id}/undo": {
    summary: "Take an import back, as a job. It fails once anyone has worked on it",
    access: "manager",
    response: jobSchema,
    jobResult: pastImportSchema,
  },
  "POST /projects/{name}/imports": {
    summary: "Import an uploaded file or zip archive, or several files, as a job",
    access: "manager",
    body: importOptionsSchema.extend({
      ...uploadsShape,
      pictures: uploadsShape.files.describe(
        "For one `upload`: the pictures that it names, each by its path from it",
      ),
      fileName: z.string().min(1).max(255).default("upload"),
    }),
    response: jobSchema,
    jobResult: importSummarySchema,
  },
} satisfies Routes;
