import type { BestOfNReport, ScorerEvaluation } from "./evaluation.ts";
import { plural } from "./wording.ts";

/** With a decimal, since the methods that are compared often lie within a point of each other. */
export function formatAccuracy(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

/** Sentences on a best-of-N result's sample size and caveats. */
export function describeBestOfN(report: BestOfNReport): string[] {
  const { scope, problems, samples, ungradedSamples, ungradedProblems, curves } = report;
  const last = curves.oracle?.at(-1);
  return [
    `On ${plural(samples, "sample")} of ${plural(problems, scope === "held-out" ? "held-out problem" : "problem")}.`,
    last?.short &&
      `With fewer than ${last.n} samples, and so using all they have: ${plural(last.short, "problem")}.`,
    ungradedSamples && `Not graded, and so counted as wrong: ${plural(ungradedSamples, "sample")}.`,
    ungradedProblems && `Left out for want of any graded answer: ${plural(ungradedProblems, "problem")}.`,
  ].filter((line) => typeof line === "string");
}

/** The best threshold of a sweep, with its caveat. Null where no step is scored. */
export function describeBestThreshold({ best }: ScorerEvaluation): string | null {
  if (!best || best.f1.value === null) return null;
  const [first, ...more] = best.thresholds;
  const at =
    more.length === 0
      ? `a threshold of ${first}`
      : `${best.thresholds.length} tied thresholds from ${first} to ${more.at(-1)}`;
  return `The best F1 is ${formatAccuracy(best.f1.value)}, at ${at}. That is tuned on these same solutions, so expect less on new ones.`;
}
