import type { Consensus, ReviewReason } from "@stepmark/core";
import type { SolutionFacts, Work } from "./decide-solution.ts";
import { sameVerdict } from "./find-consensus.ts";

const GIVE_UPS_FOR_REVIEW = 2;
/** After this many give-ups and bad-problem reports, no more annotators' time is spent on a solution. */
export const REFUSALS_TO_STOP = 3;

/** A reason for review that stands whether or not the annotators agree. */
export function flagOf(
  facts: SolutionFacts,
  work: readonly Work[],
  consensus: Consensus | null,
): ReviewReason | null {
  const ended = (reason: string): number =>
    work.filter(({ labels }) => labels.finishReason === reason).length;
  if (facts.contested) return "contested";
  const reportedInCheck = facts.spotChecks.some(({ labels }) => labels.finishReason === "bad_problem");
  if (ended("bad_problem") > 0 || reportedInCheck) return "bad-problem";
  if (ended("give_up") >= GIVE_UPS_FOR_REVIEW) return "give-ups";
  if (work.some(({ labels, firstError }) => firstError !== null && labels.steps.some((step) => step.unsure)))
    return "unsure";
  const contradicted =
    consensus &&
    facts.spotChecks.some(
      ({ labels, firstError }) =>
        firstError !== null && !sameVerdict(facts.protocol, { labels, firstError }, consensus),
    );
  if (contradicted) return "spot-check";
  return facts.reviewAsked && !facts.review ? "uncertain" : null;
}
