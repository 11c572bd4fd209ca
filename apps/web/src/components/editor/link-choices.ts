import { errorChainsOf, linkTarget, NO_ERROR, type StepLabel } from "@stepmark/core";

/**
 * The negative steps that step `index` may link to, likeliest first: errors that still stand, latest first, then
 * those that were corrected, then the steps that only follow from one.
 */
export function linkCandidates(
  labels: readonly StepLabel[],
  index: number,
): { step: number; stands: boolean }[] {
  const chains = errorChainsOf(labels.slice(0, index)).sort(
    (a, b) =>
      Number(a.correctedBy.length > 0) - Number(b.correctedBy.length > 0) ||
      Math.max(...b.steps) - Math.max(...a.steps),
  );
  const followers = chains.flatMap(({ steps }) => steps.slice(1)).sort((a, b) => b - a);
  return [
    ...chains.map(({ steps, correctedBy }) => ({ step: steps[0], stands: correctedBy.length === 0 })),
    ...followers.map((step) => ({ step, stands: false })),
  ];
}

/** What the keys 1, 2, 3… choose for a link. The first, -1, is a new error, or no correction. */
export function linkChoices(labels: readonly StepLabel[], index: number): number[] {
  return [NO_ERROR, ...linkCandidates(labels, index).map(({ step }) => step)];
}

/** A step that turns negative while an error stands probably follows from it. */
export function likeliestOrigin(labels: readonly StepLabel[], index: number): number {
  return linkCandidates(labels, index).find(({ stands }) => stands)?.step ?? NO_ERROR;
}

/** A step's link as it would be submitted. One whose target is no longer negative has lapsed. */
export function linksOf(
  labels: readonly StepLabel[],
  index: number,
): Pick<StepLabel, "followsFrom" | "corrects"> {
  const target = linkTarget(labels, index);
  if (labels[index]?.rating === -1) return { followsFrom: target ?? NO_ERROR };
  return target === undefined ? {} : { corrects: target };
}
