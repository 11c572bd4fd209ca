import {
  CONSENSUS_LABELER,
  type Consensus,
  type Labels,
  NO_ERROR,
  negativeStepsOf,
  type Protocol,
  stopsAtError,
} from "@stepmark/core";
import { mergeLabels } from "./merge-labels.ts";
import { tally, winner } from "./tally.ts";

/** An annotation that carries a verdict. */
export interface Vote {
  labeler: string;
  labels: Labels;
  firstError: number;
}

/** The steps that a verdict holds to be wrong. Under `first-error` it speaks only of the first. */
function wrongSteps(protocol: Protocol, vote: Omit<Vote, "labeler">): number[] {
  if (!stopsAtError(protocol)) return negativeStepsOf(vote.labels);
  return vote.firstError === NO_ERROR ? [] : [vote.firstError];
}

export function sameVerdict(protocol: Protocol, a: Omit<Vote, "labeler">, b: Omit<Vote, "labeler">): boolean {
  return wrongSteps(protocol, a).join() === wrongSteps(protocol, b).join();
}

/**
 * The reviewer's verdict, else the one that at least `share` of the annotators name, else null. Under weighted
 * consensus, `weighed` takes the majority's place: the steps that are held to be wrong, or null in a tie.
 */
export function findConsensus(
  protocol: Protocol,
  votes: readonly Vote[],
  review: Vote | null,
  share: number,
  weighed?: readonly number[] | null,
): Consensus | null {
  const counted = tally(votes.map((vote) => vote.firstError)).map(({ value, count }) => ({
    firstError: value,
    count,
  }));
  const [sole] = votes;
  if (!review && sole && votes.length === 1) {
    const { firstError, labels, labeler } = sole;
    return { firstError, labels, labeler, decidedBy: "annotator", votes: counted };
  }

  const voted = weighed === undefined ? settledSteps(protocol, votes, share) : weighed;
  const negative = review ? wrongSteps(protocol, review) : voted;
  if (!negative) return null;
  // The reviewer's labels come first, so that theirs is the written step that is kept.
  const all = (review ? [review, ...votes] : votes).map((vote) => vote.labels);
  const firstError = negative[0] ?? NO_ERROR;
  const stops = stopsAtError(protocol) && firstError !== NO_ERROR;
  const labels = mergeLabels(all, negative, stops ? firstError + 1 : longest(all), review?.labels);
  if (!review)
    return { firstError, labels, labeler: CONSENSUS_LABELER, decidedBy: "majority", votes: counted };
  const { outcome, reason } = review.labels;
  const decided = { ...labels, ...(outcome && { outcome }), ...(reason && { reason }) };
  return { firstError, labels: decided, labeler: review.labeler, decidedBy: "reviewer", votes: counted };
}

function longest(all: readonly Labels[]): number {
  return Math.max(0, ...all.map((labels) => labels.steps.length));
}

/** The steps that enough annotators call wrong, or null if they are too divided. */
function settledSteps(protocol: Protocol, votes: readonly Vote[], share: number): number[] | null {
  if (stopsAtError(protocol)) {
    const firstError = winner(
      votes.map((vote) => vote.firstError),
      share,
    );
    if (firstError === undefined) return null;
    return firstError === NO_ERROR ? [] : [firstError];
  }
  if (votes.length === 0) return null;
  const negative: number[] = [];
  for (let index = 0; index < longest(votes.map((vote) => vote.labels)); index++) {
    const ratings = votes.flatMap((vote) => vote.labels.steps[index]?.rating ?? []);
    if (ratings.length === 0) continue;
    const wrong = winner(
      ratings.map((rating) => rating === -1),
      share,
    );
    if (wrong === undefined) return null;
    if (wrong) negative.push(index);
  }
  return negative;
}
