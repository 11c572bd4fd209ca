import { z } from "zod";
import { readOptionsSchema } from "../import-options.ts";
import { GOLD_USES } from "../vocabulary.ts";
import { jobSchema } from "./jobs.ts";
import type { Routes } from "./route.ts";

export const IMPORT_TARGETS = ["tasks", "pool", ...GOLD_USES] as const;

export const importOptionsSchema = readOptionsSchema.extend({
  as: z.enum(IMPORT_TARGETS).default("tasks"),
  withoutLabels: z.boolean().default(false),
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
  fileName: string;
  format: string;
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
  notes: string[];
}

export const importRoutes = {
  "POST /projects/{name}/uploads": {
    summary:
      "Upload a file to import: the body is its bytes, as application/octet-stream. It is kept for a day",
    access: "admin",
    response: z.object({ upload: z.string(), bytes: z.int() }),
  },
  "POST /projects/{name}/imports": {
    summary: "Import an uploaded file, as a job",
    access: "admin",
    body: importOptionsSchema.extend({
      upload: z.uuid(),
      fileName: z.string().min(1).max(255).default("upload"),
    }),
    response: jobSchema,
  },
} satisfies Routes;
