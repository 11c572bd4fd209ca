import type { StepLabel } from "./annotation.ts";
import { NO_ERROR } from "./vocabulary.ts";

/** The earlier negative step that a link of step `index` leads to. Undefined where it leads to none. */
export function linkTarget(steps: readonly StepLabel[], index: number): number | undefined {
  const { rating, followsFrom, corrects } = steps[index] ?? {};
  const target = rating === -1 ? followsFrom : rating === 1 ? corrects : undefined;
  return target !== undefined && target < index && steps[target]?.rating === -1 ? target : undefined;
}

/** What is wrong with a step's links, in words that follow "Step 3", or null. Files count steps from 0. */
export function faultOfLinks(steps: readonly StepLabel[], index: number, countFrom = 1): string | null {
  const { rating, followsFrom, corrects } = steps[index] ?? {};
  if (followsFrom !== undefined && rating !== -1)
    return "is not negative, so it is no error and follows from none";
  if (corrects !== undefined && rating !== 1) return "is not positive, so it corrects nothing";
  const target = followsFrom ?? corrects ?? NO_ERROR;
  if (target === NO_ERROR || linkTarget(steps, index) === target) return null;
  return `is linked to step ${target + countFrom}, which is not an earlier negative step`;
}

/** A new error, with what came of it. */
export interface ErrorChain {
  /** The step that made it, then those that follow from it, directly or not. */
  steps: [number, ...number[]];
  /** The positive steps that correct any of them. */
  correctedBy: number[];
}

/** The errors of one annotation, in the order in which they were made. */
export function errorChainsOf(steps: readonly StepLabel[]): ErrorChain[] {
  const chainOf = new Map<number | undefined, ErrorChain>();
  for (const [index, { rating }] of steps.entries()) {
    const chain = chainOf.get(linkTarget(steps, index));
    if (rating === -1) {
      chain?.steps.push(index);
      chainOf.set(index, chain ?? { steps: [index], correctedBy: [] });
    } else chain?.correctedBy.push(index);
  }
  return [...new Set(chainOf.values())];
}

/** Whether each negative step is said to be new or to follow. Labels made without links do not say. */
export function hasLinks(steps: readonly StepLabel[]): boolean {
  return steps.every(({ rating, followsFrom }) => rating !== -1 || followsFrom !== undefined);
}

/** Whether tags were on offer. The labelling screen then gives every rated step a list, if only an empty one. */
export function hasTags(steps: readonly StepLabel[]): boolean {
  return steps.some(({ tags }) => tags !== undefined);
}

/** A step's links and tags in words. Screens count steps from 1. */
export function describeLinksAndTags({ followsFrom, corrects, tags = [] }: StepLabel): string[] {
  const origin = followsFrom === NO_ERROR ? "new error" : `follows from step ${(followsFrom ?? 0) + 1}`;
  return [
    ...(followsFrom === undefined ? [] : [origin]),
    ...(corrects === undefined ? [] : [`corrects step ${corrects + 1}`]),
    ...tags,
  ];
}
