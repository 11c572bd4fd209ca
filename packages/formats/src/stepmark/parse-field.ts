import type { z } from "zod";
import { FieldError } from "../readers/fields.ts";

/** Parses with a schema, and turns its first issue into a `FieldError`. */
export function parseField<T>(schema: z.ZodType<T>, value: unknown, field: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = (issue?.path ?? []).map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  const detail = issue?.message.replace(/^Invalid \w+: /, "");
  throw new FieldError(`${field}${path.join("")}`.replace(/^\./, ""), `is not valid (${detail})`);
}
