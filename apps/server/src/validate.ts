import { UserError } from "@stepmark/core";
import type { z } from "zod";

/** "steps[2].rating: …" for each of the first few problems. */
export function describeIssues(error: z.ZodError): string {
  const place = (path: PropertyKey[]): string =>
    path
      .map((part, index) => (typeof part === "number" ? `[${part}]` : `${index ? "." : ""}${String(part)}`))
      .join("");
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${place(path)}: ${message}` : message))
    .join("; ");
}

/** Parses what a user gave, or fails with the place and the cause. `what` names the input. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new UserError("invalid", `${what} is not valid. ${describeIssues(result.error)}.`);
}
