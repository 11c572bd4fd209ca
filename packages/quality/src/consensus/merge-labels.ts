import type { Labels, Rating, StepLabel } from "@stepmark/core";
import { mergeLinksAndTags } from "./merge-links.ts";
import { tally, winner } from "./tally.ts";

/**
 * One set of labels from several, given which steps are settled as negative. Each step takes its details
 * from those who were on the winning side of it. A detail on which they tie is left out. `review` is among `all`.
 */
export function mergeLabels(
  all: readonly Labels[],
  negative: readonly number[],
  length: number,
  review?: Labels,
): Labels {
  const steps = Array.from({ length }, (_, index): StepLabel => {
    const isNegative = negative.includes(index);
    const side = all
      .flatMap((labels) => labels.steps[index] ?? [])
      .filter(({ rating }) => rating !== null && (rating === -1) === isNegative);
    if (side.length === 0) return { rating: null };
    const rubric = mergeRubric(side);
    const rating = isNegative ? -1 : positiveOrNeutral(side.map((label) => label.rating));
    const bulk = side.every((label) => label.bulk);
    return { rating, ...(rubric && { rubric }), ...(isNegative && mergeError(side)), ...(bulk && { bulk }) };
  });
  const outcome = winner(all.flatMap((labels) => labels.outcome ?? []));
  return {
    steps: mergeLinksAndTags(
      steps,
      all.map((labels) => labels.steps),
      review?.steps,
    ),
    finishReason: negative.length > 0 ? "found_error" : "solution",
    ...(outcome && { outcome }),
  };
}

/** A tie goes to neutral, which claims less. */
function positiveOrNeutral(ratings: readonly (Rating | null)[]): Rating {
  return winner(ratings) ?? 0;
}

function mergeRubric(labels: readonly StepLabel[]): StepLabel["rubric"] {
  const dimensions = new Set(labels.flatMap((label) => Object.keys(label.rubric ?? {})));
  const entries = [...dimensions].flatMap((dimension) => {
    const met = winner(labels.flatMap((label) => label.rubric?.[dimension] ?? []));
    return met === undefined ? [] : [[dimension, met] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function mergeError(labels: readonly StepLabel[]): Omit<StepLabel, "rating"> {
  const offered = labels.flatMap((label) => label.alternatives ?? []);
  const alternatives = [...new Set(offered.map(({ text }) => text))].map((text) => {
    const ratings = offered.flatMap((each) =>
      each.text === text && each.rating !== null ? [each.rating] : [],
    );
    const negative = winner(ratings.map((rating) => rating === -1));
    if (negative === undefined) return { text, rating: null };
    return {
      text,
      rating: negative ? (-1 as const) : positiveOrNeutral(ratings.filter((rating) => rating !== -1)),
    };
  });
  const written = labels.find((label) => label.written)?.written;
  const severity = winner(labels.flatMap((label) => label.severity ?? []));
  const issues = tally(labels.flatMap((label) => label.issues ?? []))
    .filter(({ count }) => count * 2 > labels.length)
    .map(({ value }) => value);
  return {
    ...(alternatives.length > 0 && { alternatives }),
    ...(written && { written }),
    ...(severity && { severity }),
    ...(issues.length > 0 && { issues }),
  };
}
