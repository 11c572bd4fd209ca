import type { AssignmentView, Claim, LabellingInfo, Labels, Receipt } from "@stepmark/core";
import type { ApiError } from "../../lib/api.ts";
import type { Queued } from "./outbox.ts";

/** All that decides what the labelling screen shows. */
export interface DeskState {
  desk: LabellingInfo | null;
  hand: AssignmentView[];
  /** Why the hand is empty, once the server has said. */
  reason: Claim["reason"] | "archived";
  /** Why the server will give no tasks. */
  error: ApiError | null;
  /** Why the last request failed, where a later one may not. */
  trouble: ApiError | null;
  queued: Queued[];
  /** Submitted work that is open again, in front of the hand. */
  correction: { assignment: AssignmentView; reopened: { labels: Labels; activeMs: number } } | null;
  /** A practice question that has been answered. */
  practice: { assignment: AssignmentView; labels: Labels; verdict?: Receipt["practice"] } | null;
  /** Whether the person has sat an exam here whose result they have not yet gone past. */
  examined: boolean;
  /** Whether another tab has taken over. */
  elsewhere: boolean;
}

export const NOTHING_YET: DeskState = {
  desk: null,
  hand: [],
  reason: null,
  error: null,
  trouble: null,
  queued: [],
  correction: null,
  practice: null,
  examined: false,
  elsewhere: false,
};

export type Showing = "elsewhere" | "practice" | "correction" | "exam-result" | "task" | "nothing";

export function showingOf({ desk, hand, correction, practice, examined, elsewhere }: DeskState): Showing {
  if (elsewhere) return "elsewhere";
  if (practice) return "practice";
  if (correction) return "correction";
  const finished = typeof desk?.exam?.agreed === "number" && hand[0]?.stage !== "screening";
  if (examined && finished && desk?.status !== "failed") return "exam-result";
  return hand[0] ? "task" : "nothing";
}
