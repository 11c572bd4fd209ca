import { formatAccuracy } from "./describe-evaluation.ts";
import { describeFirstError } from "./first-error.ts";
import type { Miss, StepResult } from "./step-evaluation.ts";
import { plural } from "./wording.ts";

export const STEP_FIGURES = ["stepAccuracy", "firstErrorAccuracy", "macroF1", "auc"] as const;
export type StepFigure = (typeof STEP_FIGURES)[number];

export const STEP_FIGURE_TRAITS: Record<
  StepFigure,
  { name: string; unit: string; format(value: number): string }
> = {
  stepAccuracy: { name: "Step accuracy", unit: "step", format: formatAccuracy },
  firstErrorAccuracy: { name: "First-error accuracy", unit: "solution", format: formatAccuracy },
  macroF1: { name: "Mean F1", unit: "step", format: formatAccuracy },
  auc: { name: "AUC", unit: "step", format: (value) => value.toFixed(3) },
};

/** How many misses are listed behind one figure. */
export const MISSES_LISTED = 1000;

export function describeMiss({ step, labelled, predicted, score }: Miss): {
  labelled: string;
  predicted: string;
} {
  const name =
    step === null
      ? describeFirstError
      : (rating: number) => ["negative", "neutral", "positive"][rating + 1] ?? "";
  const scored = score === null ? "" : `, scored ${Number(score.toPrecision(3))}`;
  return {
    labelled: name(labelled),
    predicted: predicted === null ? "no prediction" : name(predicted) + scored,
  };
}

/** Sentences on a result's sample size and caveats. */
export function describeStepResult(result: StepResult): string[] {
  const { solutions, steps, unscoredSolutions, unscoredSteps, unmatchableSteps } = result;
  return [
    `On ${plural(steps, "rated step")} of ${plural(solutions, "solution")}.`,
    unscoredSolutions &&
      `Without a prediction, and so taken to have no error: ${plural(unscoredSolutions, "solution")}.`,
    unscoredSteps &&
      unscoredSteps < steps &&
      `Without a score, and so missed, or left out of AUC: ${plural(unscoredSteps, "step")}.`,
    unmatchableSteps &&
      `This scorer cannot say neutral, so step accuracy counts ${plural(unmatchableSteps, "neutral step")} as missed.`,
  ].filter((line) => typeof line === "string");
}
