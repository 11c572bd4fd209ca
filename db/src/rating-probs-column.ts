import type { RatingProbs } from "@stepmark/core";
import { customType } from "drizzle-orm/sqlite-core";

const STEP_BYTES = 24;

/**
 * Three little-endian doubles a step, for the ratings -1, 0 and 1. A context step has NaN.
 * Best-of-N reads millions of steps, and parsing them as JSON would be its largest cost.
 */
export const ratingProbsColumn = customType<{ data: (RatingProbs | null)[]; driverData: Buffer | null }>({
  dataType: () => "blob",
  toDriver(steps) {
    if (!steps) return null;
    const bytes = Buffer.alloc(steps.length * STEP_BYTES);
    steps.forEach((probs, step) => {
      for (const rating of [-1, 0, 1] as const)
        bytes.writeDoubleLE(probs?.[rating] ?? Number.NaN, step * STEP_BYTES + (rating + 1) * 8);
    });
    return bytes;
  },
  fromDriver(bytes) {
    const steps: (RatingProbs | null)[] = [];
    if (!bytes) return steps;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      const negative = view.getFloat64(at, true);
      const probs = {
        "-1": negative,
        "0": view.getFloat64(at + 8, true),
        "1": view.getFloat64(at + 16, true),
      };
      steps.push(Number.isNaN(negative) ? null : probs);
    }
    return steps;
  },
});
