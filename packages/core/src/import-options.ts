import { z } from "zod";
import { nameSchema } from "./api/route.ts";

export const SPLIT_MODES = ["auto", "blank-lines", "lines", "markers", "none"] as const;
export type SplitMode = (typeof SPLIT_MODES)[number];

/** The parts of a record that a column of a plain table can fill. */
export const MAPPED_FIELDS = ["problem", "solution", "expectedAnswer", "answer", "isCorrect", "id"] as const;
export type MappedField = (typeof MAPPED_FIELDS)[number];

/** How to read a file. Whatever is left out is detected. */
export const readOptionsSchema = z.strictObject({
  format: z.string().optional(),
  /** The column or key for each field. Null leaves a field empty even if a column's name matches. */
  fields: z.partialRecord(z.enum(MAPPED_FIELDS), z.string().nullable()).optional(),
  split: z.enum(SPLIT_MODES).optional(),
  /** The scorer that the score fields belong to. Without it they are kept, but not read as scores. */
  scorer: nameSchema.optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;
