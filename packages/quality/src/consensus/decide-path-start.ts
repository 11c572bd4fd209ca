import type { SolutionState } from "@stepmark/core";
import type { SolutionDecision, SolutionFacts } from "./decide-solution.ts";
import { flagOf, REFUSALS_TO_STOP } from "./review-flags.ts";

/**
 * A problem under `branching` wants `overlap` finished paths. It has no verdict, since each path is a solution
 * with its own, and it rests in the pool once it has them, so that only paths are counted as done.
 */
export function decidePathStart(facts: SolutionFacts): SolutionDecision {
  const { settings, placement, work, review, leases } = facts;
  const closed = { consensus: null, disagreed: false, reviewReason: null, open: false, nextBreaksTie: false };
  if (placement !== "queue" && placement !== "pilot") return { ...closed, state: placement };

  const counted = work.filter((each) => !each.held);
  const finished = counted.filter((each) => each.firstError !== null).length;
  const held = work.filter((each) => each.held && each.firstError !== null).length;
  const wanted = counted.length - finished < REFUSALS_TO_STOP;
  // A reviewer who does not withdraw the problem has found it sound.
  const reviewReason = flagOf(facts, review ? [] : counted, null);
  const waiting: SolutionState = finished + held < settings.overlap ? "queued" : "held";
  return {
    ...closed,
    reviewReason,
    state: finished < settings.overlap && wanted ? waiting : reviewReason ? "review" : "pool",
    open: wanted && finished + held + leases < settings.overlap,
  };
}
