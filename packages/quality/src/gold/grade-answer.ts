import { firstErrorOf, type GoldVerdict, type Labels, NO_ERROR, negativeStepsOf } from "@stepmark/core";

/** All of an annotation that gold is graded on. Positive against neutral never decides it. */
interface GoldAnswer {
  /** Null for giving up or reporting a bad problem, which is a miss. */
  firstError: number | null;
  negativeSteps: number[];
}

export function answerOf(labels: Labels): GoldAnswer {
  return { firstError: firstErrorOf(labels), negativeSteps: negativeStepsOf(labels) };
}

export function agreesWithGold(answer: GoldAnswer, gold: GoldVerdict): boolean {
  if (answer.firstError === null || !gold.firstErrors.includes(answer.firstError)) return false;
  if (!gold.negativeSteps || answer.firstError === NO_ERROR) return true;
  // Where several first errors are acceptable, those steps may go either way.
  const settled = (steps: number[]): string =>
    [...new Set(steps)]
      .filter((step) => !gold.firstErrors.includes(step))
      .sort()
      .join();
  return settled(answer.negativeSteps) === settled(gold.negativeSteps);
}
