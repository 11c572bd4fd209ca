import { type NecessityProbe, type ReasoningVerdict, type Statistic, wilson } from "@stepmark/core";
import { compareAnswers } from "../answers/compare-answers.ts";

/** Chosen by convention, and high enough that random variation in a model's answers does not reach it. */
export const NECESSITY_THRESHOLD = 0.2;

const MEASURES = [
  "stepsNeeded",
  "changedWithNone",
  "reproduced",
  "gained",
  "lost",
  "changedWhenShuffled",
  "stepsSufficient",
] as const;

/** For one generator, each measure's sum over the solutions that have it, and their number. */
export type ProbeSums = Record<(typeof MEASURES)[number], { sum: number; n: number }>;

/** A solution's share of steps, so that long solutions weigh no more than short ones. */
function shareOf(steps: NecessityProbe["onlyStep"], changed: boolean): number | undefined {
  const tested = steps?.filter((step) => step !== null);
  return tested && tested.filter((step) => step.changed === changed).length / tested.length;
}

/** The probe must have at least one tested step. */
export function addProbe(
  sums: ProbeSums | undefined,
  probe: NecessityProbe,
  expected: string | null,
): ProbeSums {
  const [withAll, withNone] = [probe.withAll, probe.withNone].map(
    ({ answer }) => expected !== null && compareAnswers(answer, expected) === "same",
  );
  const values = {
    stepsNeeded: shareOf(probe.withoutStep, true),
    changedWithNone: probe.withNone.changed,
    reproduced: !probe.withAll.changed,
    gained: expected === null ? undefined : withAll && !withNone,
    lost: expected === null ? undefined : withNone && !withAll,
    changedWhenShuffled: probe.shuffled?.changed,
    stepsSufficient: shareOf(probe.onlyStep, false),
  };
  const entries = MEASURES.map((name) => {
    const { sum, n } = sums?.[name] ?? { sum: 0, n: 0 };
    return [name, values[name] === undefined ? { sum, n } : { sum: sum + Number(values[name]), n: n + 1 }];
  });
  return Object.fromEntries(entries);
}

type Mean = { value: number; low: number; high: number; n: number };

/**
 * A solution's steps are not independent, so every interval counts solutions. Wilson's errs on the wide
 * side for a mean of shares, which varies no more than a proportion does.
 */
function mean({ sum, n }: { sum: number; n: number }): Mean {
  // Rounded, or ten shares of a fifth would add up to just under the threshold.
  return { value: Number((sum / n).toFixed(10)), ...wilson(sum, n), n };
}

export function classifyReasoning(sums: ProbeSums): ReasoningVerdict {
  const [stepsNeeded, changedWithNone, gained, lost] = [
    mean(sums.stepsNeeded),
    mean(sums.changedWithNone),
    mean(sums.gained),
    mean(sums.lost),
  ];
  const gain = {
    value: Number((gained.value - lost.value).toFixed(10)),
    low: gained.low - lost.high,
    high: gained.high - lost.low,
    n: gained.n,
  };
  const helps = gain.n * 2 >= changedWithNone.n ? gain : changedWithNone;
  const verdictAt = (point: "value" | "low" | "high"): ReasoningVerdict["verdict"] => {
    if (stepsNeeded[point] >= NECESSITY_THRESHOLD) return "genuine";
    return helps[point] >= NECESSITY_THRESHOLD ? "scaffolding" : "decoration";
  };
  const orWhy = (figure: Mean, why: string): Statistic => (figure.n > 0 ? figure : { value: null, why });
  return {
    verdict: verdictAt("value"),
    settled: verdictAt("low") === verdictAt("high"),
    stepsNeeded,
    changedWithNone,
    reproduced: mean(sums.reproduced),
    accuracyGain: orWhy(gain, "No solution has an expected answer."),
    changedWhenShuffled: orWhy(mean(sums.changedWhenShuffled), "Not tested."),
    stepsSufficient: orWhy(mean(sums.stepsSufficient), "Not tested."),
  };
}
