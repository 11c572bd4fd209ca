import { type NecessityProbe, type ReasoningVerdict, wilson } from "@stepmark/core";

/** Chosen by convention, and high enough that random variation in a model's answers does not reach it. */
export const NECESSITY_THRESHOLD = 0.2;

/** Sums over the solutions of one generator. */
export interface ProbeSums {
  solutions: number;
  /** The sum of each solution's share of needed steps, so that long solutions weigh no more than short ones. */
  stepsNeeded: number;
  changedWithNone: number;
  reproduced: number;
}

/** The probe must have at least one tested step. */
export function addProbe(sums: ProbeSums | undefined, probe: NecessityProbe): ProbeSums {
  const tested = probe.withoutStep.filter((step) => step !== null);
  return {
    solutions: (sums?.solutions ?? 0) + 1,
    stepsNeeded: (sums?.stepsNeeded ?? 0) + tested.filter((step) => step.changed).length / tested.length,
    changedWithNone: (sums?.changedWithNone ?? 0) + Number(probe.withNone.changed),
    reproduced: (sums?.reproduced ?? 0) + Number(!probe.withAll.changed),
  };
}

/**
 * A solution's steps are not independent, so every interval counts solutions. Wilson's errs on the wide
 * side for a mean of shares, which varies no more than a proportion does.
 */
export function classifyReasoning(sums: ProbeSums): ReasoningVerdict {
  const n = sums.solutions;
  const mean = (sum: number): { value: number; low: number; high: number; n: number } => ({
    // Rounded, or ten shares of a fifth would add up to just under the threshold.
    value: Number((sum / n).toFixed(10)),
    ...wilson(sum, n),
    n,
  });
  const [stepsNeeded, changedWithNone] = [mean(sums.stepsNeeded), mean(sums.changedWithNone)];
  const verdictAt = (point: "value" | "low" | "high"): ReasoningVerdict["verdict"] => {
    if (stepsNeeded[point] >= NECESSITY_THRESHOLD) return "genuine";
    return changedWithNone[point] >= NECESSITY_THRESHOLD ? "scaffolding" : "decoration";
  };
  return {
    verdict: verdictAt("value"),
    settled: verdictAt("low") === verdictAt("high"),
    stepsNeeded,
    changedWithNone,
    reproduced: mean(sums.reproduced),
  };
}
