import { z } from "zod";
import { statisticSchema } from "../statistic.ts";
import { prolificIdsSchema } from "./crowds.ts";
import { moment, type Routes, reportOf } from "./route.ts";

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en-GB", { timeZone });
    return true;
  } catch {
    return false;
  }
}

const day = z.iso.date("must be a date such as 2026-03-31");

export const timeRangeSchema = z
  .object({
    from: day.optional().describe("The first day. Without it, from the beginning"),
    to: day.optional().describe("The last day, which is included. Without it, until now"),
    timeZone: z.string().refine(isTimeZone, "must be a time zone such as Europe/London").default("UTC"),
  })
  .refine(({ from, to }) => !from || !to || from <= to, { path: ["to"], error: "must not be before `from`" });
export type TimeRange = z.infer<typeof timeRangeSchema>;

/** What people spend time on. Hidden gold is part of `labelling`, so that annotators can be shown these. */
export const ACTIVITIES = ["labelling", "screening", "practice", "review", "spot-check"] as const;
export type Activity = (typeof ACTIVITIES)[number];

const effortSchema = z.object({ tasks: z.int(), activeMs: z.number() });

const timeTallySchema = effortSchema.extend({
  activities: z.record(z.enum(ACTIVITIES), effortSchema),
  /** Give-ups and bad-problem reports, which are among the tasks. */
  declined: z.int(),
  /** A correction adds time and no task. */
  corrections: z.int(),
});
export type TimeTally = z.infer<typeof timeTallySchema>;

const timesheetSchema = z.object({
  total: timeTallySchema,
  days: z.array(timeTallySchema.extend({ day: z.string() })),
});
export type Timesheet = z.infer<typeof timesheetSchema>;

/** Hidden from annotators. Only real work is held or discarded, so those counts would reveal gold too. */
const adminOnly = { gold: z.int(), held: z.int(), discarded: z.int() };

const timeReportSchema = z.object({
  from: z.string().nullable(),
  to: z.string().nullable(),
  timeZone: z.string(),
  people: z.array(
    timesheetSchema.extend({ name: z.string(), prolific: prolificIdsSchema.optional(), ...adminOnly }),
  ),
});
export type TimeReport = z.infer<typeof timeReportSchema>;

const trendsSchema = z.object({
  /** Finished by imported labels alone. */
  doneOnImport: z.int(),
  /** Equal periods with no gaps, and the solutions finished in each. */
  periods: z.array(z.object({ from: moment, before: moment, done: z.int() })),
  /** Over the counted annotations of real work. */
  ratings: z.array(z.object({ rating: z.int(), steps: z.int() })),
  /** Taken from each solution's consensus. */
  firstErrors: z.array(z.object({ firstError: z.int(), solutions: z.int() })),
  timeLeft: z.object({
    remaining: z.int(),
    /** Elapsed (not active) milliseconds, estimated from the `n` solutions finished in the last `overMs`. */
    estimate: statisticSchema,
    overMs: z.number(),
    /** The active time that the remaining solutions would take at the same rate. */
    activeMs: z.number().nullable(),
  }),
});
export type Trends = z.infer<typeof trendsSchema>;

export const activityRoutes = {
  "GET /projects/{name}/trends": {
    summary: "Progress over time, ratings, first errors, and the time left at the current pace",
    access: "manager",
    response: reportOf(trendsSchema),
  },
  "GET /projects/{name}/time": {
    summary: "Tasks and active time for each person and day",
    access: "manager",
    query: timeRangeSchema.strict(),
    response: timeReportSchema,
  },
  "GET /projects/{name}/time.csv": {
    summary: "The time report as CSV, with a row for each person, or for each person and day",
    access: "manager",
    query: timeRangeSchema.strict().safeExtend({ by: z.enum(["person", "day"]).default("person") }),
  },
  "GET /projects/{name}/my-time": {
    summary: "The caller's own tasks and active time for each day",
    access: "annotator",
    query: timeRangeSchema.strict(),
    response: timesheetSchema,
  },
} satisfies Routes;
