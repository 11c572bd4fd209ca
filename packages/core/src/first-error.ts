import type { Labels } from "./annotation.ts";
import type { GoldVerdict } from "./solution.ts";
import { NO_ERROR } from "./vocabulary.ts";

/** The index of the first negative step, -1 for none, or null where the labels carry no verdict. */
export function firstErrorOf({ steps, finishReason }: Pick<Labels, "steps" | "finishReason">): number | null {
  if (finishReason === "give_up" || finishReason === "bad_problem") return null;
  const index = steps.findIndex((step) => step.rating === -1);
  if (index >= 0) return index;
  // An imported record can say `found_error` and rate no step negative.
  return finishReason === "solution" ? NO_ERROR : null;
}

/** A first error in words. Screens count steps from 1. */
export function describeFirstError(firstError: number | null): string {
  if (firstError === null) return "no verdict";
  return firstError === NO_ERROR ? "no error" : `step ${firstError + 1}`;
}

/** Acceptable first errors in words: "step 2 or step 3". */
export function describeAccepted(firstErrors: readonly number[]): string {
  return firstErrors.map(describeFirstError).join(" or ");
}

export function negativeStepsOf({ steps }: Pick<Labels, "steps">): number[] {
  return steps.flatMap((step, index) => (step.rating === -1 ? [index] : []));
}

/** "step 3", "steps 3, 5 and 7", or "no step". Screens count steps from 1. */
export function describeSteps(steps: readonly number[]): string {
  const numbers = steps.map((step) => step + 1);
  if (numbers.length < 2) return numbers.length === 0 ? "no step" : `step ${numbers[0]}`;
  return `steps ${numbers.slice(0, -1).join(", ")} and ${numbers.at(-1)}`;
}

/** The steps that only one of an annotation and a verdict calls wrong. */
export function differingSteps(own: readonly number[], { negativeSteps = [] }: GoldVerdict): number[] {
  return [...own, ...negativeSteps]
    .filter((step) => own.includes(step) !== negativeSteps.includes(step))
    .sort((a, b) => a - b);
}
