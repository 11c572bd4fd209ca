import { z } from "zod";

/** A figure with its 95% interval and sample size, or the reason why there is none. */
export const statisticSchema = z.union([
  z.object({ value: z.number(), low: z.number(), high: z.number(), n: z.int() }),
  z.object({ value: z.null(), why: z.string() }),
]);
export type Statistic = z.infer<typeof statisticSchema>;
