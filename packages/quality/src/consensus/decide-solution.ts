import type { CarriedRules } from "@stepmark/core";
import {
  buildsPaths,
  type Consensus,
  type Labels,
  NO_ERROR,
  type Placement,
  type Protocol,
  type ReviewReason,
  type Settings,
  type SolutionState,
} from "@stepmark/core";
import type { Weights } from "../weights/verdict-chances.ts";
import { weighVotes } from "../weights/weigh-votes.ts";
import { decidePathStart } from "./decide-path-start.ts";
import { findConsensus, sameVerdict, type Vote } from "./find-consensus.ts";
import { flagOf, REFUSALS_TO_STOP } from "./review-flags.ts";

export const PILOT_OVERLAP = 2;

export interface Work {
  labeler: string;
  labels: Labels;
  firstError: number | null;
  held: boolean;
}

/** All that bears on one solution, in its current round. */
export interface SolutionFacts {
  protocol: Protocol;
  settings: Settings;
  placement: Placement;
  /** Set for a task of `branching`, whose `work` is the paths that start from it. */
  isPathStart?: boolean;
  /** Uniform in [0, 1), and fixed for the solution. */
  draw: number;
  answerIsWrong: boolean;
  /** Each annotator's newest annotation, unless it was discarded. */
  work: readonly Work[];
  /** The newest decision of a reviewer. */
  review: Vote | null;
  /** Blind checks made since that decision. */
  spotChecks: readonly Omit<Work, "held">[];
  contested: boolean;
  /** Set under weighted consensus. */
  weighing?: { stepCount: number; weights: Weights };
  /** Whether an admin has sent it to review as one of the least sure. */
  reviewAsked?: boolean;
  weighedElsewhere?: CarriedRules["weighed"];
  leases: number;
  /** Whether any annotator could still label it. Asked only when it matters. */
  someoneElseCan: () => boolean;
}

export interface SolutionDecision {
  state: SolutionState;
  consensus: Consensus | null;
  /** Under weighted consensus, the chance of the annotators' leading verdict. It ranks solutions, and is no error rate. */
  confidence?: number;
  disagreed: boolean;
  reviewReason: ReviewReason | null;
  /** Whether one more person may claim it now. */
  open: boolean;
  /** Whether that person would be asked only because the verdict is in doubt. */
  nextBreaksTie: boolean;
}

/** The one place that says how far a solution has come and what it needs next. */
export function decideSolution(facts: SolutionFacts): SolutionDecision {
  if (facts.isPathStart) return decidePathStart(facts);
  const { protocol, settings, placement, work, review, leases } = facts;
  const counted = work.filter((each) => !each.held);
  const votes = counted.filter((each): each is Work & Vote => each.firstError !== null);
  const held = work.filter((each) => each.held && each.firstError !== null).length;
  const disagreed = votes.some((vote) => votes[0] && !sameVerdict(protocol, vote, votes[0]));
  const weighed = weigh(facts, votes);
  const closed: SolutionDecision = {
    ...(weighed && { confidence: weighed.confidence }),
    state: "queued",
    consensus: null,
    disagreed,
    reviewReason: null,
    open: false,
    nextBreaksTie: false,
  };
  if (placement === "gold" || placement === "withdrawn") return { ...closed, state: placement };

  const consensus = findConsensus(
    protocol,
    votes,
    review,
    settings["agreement.solution"],
    weighed === null ? null : weighed?.negative,
  );
  const flag = flagOf(facts, review ? [] : counted, consensus);
  if (review) return { ...closed, consensus, state: flag ? "review" : "done", reviewReason: flag };
  if (placement === "pool" && votes.length === 0) return { ...closed, state: "pool" };

  const required = { pool: 1, pilot: PILOT_OVERLAP, queue: settings.overlap }[placement];
  const audited = placement === "queue" && facts.draw < settings.auditShare;
  const taken = votes.length + held + leases;
  const wanted = placement !== "pool" && counted.length - votes.length < REFUSALS_TO_STOP;
  const planned = { ...closed, reviewReason: flag, open: wanted && taken < required + Number(audited) };

  if (votes.length < required) {
    if (votes.length + held >= required) return { ...planned, state: "held" };
    const declined = counted.length > votes.length;
    const stranded = declined && placement === "queue" && !facts.someoneElseCan();
    if (wanted && !stranded) return { ...planned, state: "queued" };
    return { ...planned, state: "review", reviewReason: flag ?? "give-ups" };
  }

  const suspect =
    settings.secondLook &&
    (placement === "queue" || buildsPaths(protocol)) &&
    facts.answerIsWrong &&
    votes.length === 1 &&
    consensus?.firstError === NO_ERROR;
  const unsure = placement === "queue" && !!weighed && weighed.confidence < settings.confidence;
  if (consensus && !suspect && !unsure) return { ...planned, consensus, state: flag ? "review" : "done" };
  if (held > 0) return { ...planned, state: "held" };

  // A tie that went to review because no annotator was left stays open, so a new annotator can still break it.
  const mayGrow = wanted && placement === "queue" && votes.length < settings.maxOverlap;
  const inDoubt = {
    ...planned,
    open: planned.open || (mayGrow && leases === 0),
    // One who is asked only to add weight to a verdict meets no harder solutions than the first did.
    nextBreaksTie: !planned.open && (disagreed || suspect),
  };
  // A lease does not decide this: a reviewer who merely holds the solution must not take it out of review.
  if (mayGrow && facts.someoneElseCan()) return { ...inDoubt, state: "disputed" };
  return {
    ...inDoubt,
    state: "review",
    reviewReason: flag ?? (suspect ? "wrong-answer" : disagreed ? "disagreement" : "uncertain"),
  };
}

/** The leader by weight, null in a tie, and undefined where the majority decides. */
export function weigh(
  { protocol, placement, weighing, weighedElsewhere }: SolutionFacts,
  votes: readonly Vote[],
): ReturnType<typeof weighVotes> | undefined {
  if (weighedElsewhere?.votes === votes.length) return weighedElsewhere.leader;
  // A pilot is there to find verdicts that two people reach alone.
  if (!weighing || placement === "pilot") return undefined;
  return weighVotes(protocol, weighing.stepCount, votes, weighing.weights);
}
