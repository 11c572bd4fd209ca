import type { Json } from "@stepmark/core";
import { z } from "zod";
import { dropNulls } from "../json/drop-nulls.ts";
import { FieldError } from "../readers/fields.ts";

/** Makes a schema read a null as an absent key, except under the `meaningful` keys. */
export function ignoringNulls<T>(schema: z.ZodType<T>, meaningful?: string[]): z.ZodType<T> {
  return z.preprocess((value) => dropNulls(value as Json, meaningful), schema);
}

/** Parses with a schema, and turns its first issue into a `FieldError`. */
export function parseField<T>(schema: z.ZodType<T>, value: unknown, field: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = (issue?.path ?? []).map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  const detail = issue?.message.replace(/^Invalid \w+: /, "");
  throw new FieldError(`${field}${path.join("")}`.replace(/^\./, ""), `is not valid (${detail})`);
}
