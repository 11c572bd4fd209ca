/** A judge's rating and confidence are stored as the chance of each rating, like any other scorer's. */
import { type Labels, type Protocol, RATINGS, type Rating, stopsAtError } from "@stepmark/core";
import type { Score } from "../../store/scores.ts";

type Chances = Record<`${Rating}`, number>;

/** Just over a half, so that the judge's own rating is always the likeliest. */
const LEAST_CONFIDENCE = 0.51;

/** The doubt goes to the other side: to negative for a step rated right, and to positive for one rated wrong. */
export function chancesOf(rating: Rating, confidence: number): Chances {
  const sure = Math.max(LEAST_CONFIDENCE, confidence);
  const doubt = Number((1 - sure).toFixed(10));
  return { "1": 0, "0": 0, "-1": 0, [rating === -1 ? 1 : -1]: doubt, [rating]: sure };
}

/** What the judge would have submitted under a protocol, with its rationales as comments. */
export function labelsOfScore({ ratingProbs, rationales }: Score, protocol: Protocol): Labels {
  const steps = (ratingProbs ?? []).map((chances, index) => {
    const comment = rationales?.[index];
    const rating = RATINGS.find((each) => (chances?.[each] ?? 0) > 0.5) ?? null;
    return comment ? { rating, comment } : { rating };
  });
  const firstError = steps.findIndex((step) => step.rating === -1);
  if (firstError < 0) return { steps, finishReason: "solution" };
  return {
    steps: stopsAtError(protocol) ? steps.slice(0, firstError + 1) : steps,
    finishReason: "found_error",
  };
}
