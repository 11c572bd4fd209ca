import { z } from "zod";
import type { Role } from "../vocabulary.ts";

/**
 * One route of the API, keyed by "METHOD /path". The server validates against it and strips from a
 * response whatever it does not name; the web app takes its types from it.
 */
export interface Route {
  summary: string;
  /** A role means at least that role, in the project that the path names. */
  access: "public" | "signed-in" | Role;
  /** The project is that of the job whose id is in the path. */
  projectFrom?: "job";
  /** For a public route, a lower limit than usual on requests from one address. */
  requestsAMinute?: number;
  /** A query and a body refuse unknown keys: dropping a misspelt one would do what nobody asked for. */
  query?: z.ZodType;
  body?: z.ZodType;
  /** Absent where the route sends a file. */
  response?: z.ZodType;
  /** For a route that starts a job: the job's result. It only describes, since a stored one may be from an earlier release. */
  jobResult?: z.ZodType;
}
export type AccessRule = Pick<Route, "access" | "projectFrom" | "requestsAMinute">;

export type Routes = Record<string, Route>;

/** The `{names}` in a route's key. */
export type PathParams<Key extends string> = Key extends `${string}{${infer Name}}${infer Rest}`
  ? { [K in Name]: string } & PathParams<Rest>
  : unknown;

export const done = z.object({ ok: z.literal(true) });

/** Milliseconds since 1970, UTC. */
export const moment = z.number().describe("Milliseconds since 1970, UTC");

export const errorSchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    fields: z
      .array(z.object({ field: z.string(), message: z.string() }))
      .optional()
      .describe("For a request with `X-Stepmark-Request`, the fields at fault, each with words for a form"),
    current: z
      .unknown()
      .optional()
      .describe("With `stale`, the `basedOn` that would now be accepted. With `renamed`, the project's name"),
  }),
});

/** A project's or a person's name. It appears in paths, so it holds no slash. */
export const nameSchema = z
  .string()
  .trim()
  .normalize("NFC")
  .min(1, "must not be empty")
  .max(80, "must be at most 80 characters")
  .regex(/^[^\p{Cc}/\\]*$/u, "must not hold a slash or a control character")
  .refine((name) => !/^\.+$/.test(name), "must not be only dots");

/** A report that is worked out in the background. While it is `refreshing`, ask again for newer figures. */
export function reportOf<T extends z.ZodType>(
  value: T,
): z.ZodObject<{
  value: z.ZodNullable<T>;
  computedAt: z.ZodNullable<z.ZodNumber>;
  refreshing: z.ZodBoolean;
}> {
  return z.object({ value: value.nullable(), computedAt: moment.nullable(), refreshing: z.boolean() });
}
