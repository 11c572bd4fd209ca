import { z } from "zod";
import { ratingSchema } from "../annotation.ts";
import { labelReadingSchema, readOptionsSchema, SPLIT_MODES, type SplitMode } from "../import-options.ts";
import { MAPPED_FIELDS, type MappedField } from "../mapped-fields.ts";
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

export interface InvalidRecord {
  place: string;
  field: string | null;
  cause: string;
}

/** What an import added or passed over. It is the result of an import job. */
export interface ImportSummary {
  /** The number by which it can be undone. Null for a dry run. */
  id: number | null;
  fileName: string;
  format: string;
  container: string;
  /** The column for each field, and how solutions were split into steps. Null where the format fixes them. */
  fields: Partial<Record<MappedField, string>> | null;
  split: SplitMode | null;
  as: ImportOptions["as"];
  dryRun: boolean;
  records: number;
  /** New solutions, problems that came without one, and annotations. */
  solutions: number;
  problems: number;
  annotations: number;
  /** New scores: one for each sample and scorer. */
  scores: number;
  /** Records of a solution that was stored already, with no new annotation. */
  duplicates: number;
  /** Invalid records. The first few are in `invalid`. */
  skipped: number;
  invalid: InvalidRecord[];
  /** Where the file's solutions went, stored ones included. */
  queued: number;
  labelled: number;
  pooled: number;
  gold: number;
  /** The keys that look like labels and were not read as labels. `notes` says how to map them. */
  unusedLabels: string[];
  /** Stored problems to which the file gives another expected answer: left as they are, or corrected. */
  differingAnswers: number;
  correctedAnswers: number;
  notes: string[];
}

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
    .array(z.object({ upload: z.uuid(), name: z.string().min(1).max(1000) }))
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
  },
} satisfies Routes;
