import { z } from "zod";
import { nameSchema } from "./api/route.ts";
import { MAPPED_FIELDS } from "./mapped-fields.ts";

export const SPLIT_MODES = ["auto", "blank-lines", "lines", "markers", "reasoning", "none"] as const;
export type SplitMode = (typeof SPLIT_MODES)[number];

export const ZERO_MEANINGS = ["wrong", "neutral", "right"] as const;
export const BLANK_MEANINGS = ["no-error", "unlabelled"] as const;
export const LABEL_MAKERS = ["people", "model"] as const;

/** How to read labels, where a file does not say. */
export const labelReadingSchema = z.object({
  /** The number that a mapped first error gives the first step. */
  countFrom: z.literal([0, 1]),
  /** What a rating of 0 is. Where it is `right`, 1 is wrong. */
  zeroMeans: z.enum(ZERO_MEANINGS),
  /** What a null or empty first error is. */
  blankMeans: z.enum(BLANK_MEANINGS),
  labelsBy: z.enum(LABEL_MAKERS),
});
export type LabelReading = z.infer<typeof labelReadingSchema>;

/** How to read a file. Whatever is left out is detected. */
export const readOptionsSchema = z.strictObject({
  format: z.string().optional(),
  /** A text encoding, by any of its names in the WHATWG Encoding Standard. */
  encoding: z.string().min(1).max(40).optional(),
  /** The column, or keys joined by dots, for each field. Null leaves a field empty even if a column's name matches. */
  fields: z.partialRecord(z.enum(MAPPED_FIELDS), z.string().nullable()).optional(),
  ...labelReadingSchema.partial().shape,
  split: z.enum(SPLIT_MODES).optional(),
  /** The scorer that the score fields belong to. Without it they are kept, but not read as scores. */
  scorer: nameSchema.optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;
