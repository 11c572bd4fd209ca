import { capitalised, type FieldError, formatNumber, plural, UserError } from "@stepmark/core";
import type { z } from "zod";

function placeOf(path: PropertyKey[]): string {
  return path
    .map((part, index) => (typeof part === "number" ? `[${part}]` : `${index ? "." : ""}${String(part)}`))
    .join("");
}

/** "steps[2].rating: …" for each of the first few problems. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${placeOf(path)}: ${message}` : message))
    .join("; ");
}

/** Parses what a user gave, or fails with the place and the cause. `what` names the input. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const error = new UserError("invalid", `${what} is not valid. ${describeIssues(result.error)}.`);
  // The message is for whoever writes a script. A form needs the same problems in its user's words.
  error.fields = schema.safeParse(value, { error: plainWords }).error?.issues.slice(0, 20).map(toFieldError);
  throw error;
}

function toFieldError({ path, message }: z.core.$ZodIssue): FieldError {
  return { field: placeOf(path), message: capitalised(message).replace(/\.?$/, ".") };
}

const TYPE_WORDS: Record<string, string> = { number: "a number", int: "a whole number", string: "text" };
const FORMAT_WORDS: Record<string, string> = { date: "a date, such as 2026-03-31", url: "a web address" };

/** A schema's own message, where it has one, wins over these. */
function plainWords(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "too_big":
      if (issue.maximum === 1 && Number.isInteger(issue.input) && Number(issue.input) <= 100)
        return `must be at most 1. For ${issue.input}%, enter ${Number(issue.input) / 100}`;
      return limitWords(issue.origin, issue.inclusive ? "at most" : "less than", Number(issue.maximum));
    case "too_small":
      return limitWords(issue.origin, issue.inclusive ? "at least" : "more than", Number(issue.minimum));
    case "invalid_type":
      return issue.input === undefined
        ? "must be given"
        : `must be ${TYPE_WORDS[issue.expected] ?? "of another kind"}`;
    case "invalid_value":
      return `must be one of ${issue.values.map(String).join(", ")}`;
    case "invalid_format":
      return `must be ${FORMAT_WORDS[issue.format] ?? "written in another form"}`;
    case "unrecognized_keys":
      return `has no place for ${issue.keys.join(", ")}`;
    default:
      return "cannot be used as it is";
  }
}

function limitWords(origin: string, bound: string, limit: number): string {
  if (origin !== "string" && origin !== "array") return `must be ${bound} ${formatNumber(limit)}`;
  if (bound === "at least" && limit === 1) return "must not be empty";
  return `must have ${bound} ${origin === "string" ? plural(limit, "character") : plural(limit, "entry", "entries")}`;
}
