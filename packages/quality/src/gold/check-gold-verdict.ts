import { type GoldVerdict, NO_ERROR, type Step, takesRating } from "@stepmark/core";

/** Why nobody could agree with this verdict on these steps, or null if they could. */
export function checkGoldVerdict(verdict: GoldVerdict, steps: readonly Step[]): string | null {
  if (!steps.some(takesRating)) return "the solution has no step to rate";
  const errors = verdict.firstErrors.filter((index) => index !== NO_ERROR);
  for (const index of [...errors, ...(verdict.negativeSteps ?? [])]) {
    const step = steps[index];
    if (!step) return `it names step ${index + 1}, but the solution has ${steps.length}`;
    if (!takesRating(step)) return `step ${index + 1} is context, and takes no rating`;
  }
  const early = verdict.negativeSteps?.find(
    (step) => !errors.includes(step) && errors.every((error) => step < error),
  );
  return early === undefined
    ? null
    : `step ${early + 1} is wrong, but comes before every acceptable first error`;
}
