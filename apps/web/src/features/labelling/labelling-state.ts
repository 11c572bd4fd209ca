import type { AssignmentView, Claim, LabellingInfo, Labels, Receipt } from "@stepmark/core";
import type { ApiError } from "../../lib/api.ts";
import type { Reopened } from "./open-task.ts";
import type { QueuedSubmit } from "./outbox.ts";

/** All that decides what the labelling screen shows. */
export interface LabellingState {
  info: LabellingInfo | null;
  claimedTasks: AssignmentView[];
  /** Why there are no claimed tasks, once the server has said. */
  reason: Claim["reason"] | "archived";
  /** A permanent failure to claim tasks, such as lost access to the project. */
  error: ApiError | null;
  /** The last request's failure, if retrying or signing in may fix it. */
  transientError: ApiError | null;
  queued: QueuedSubmit[];
  /** Submitted work that was reopened. It is shown instead of the current task. */
  correction: { assignment: AssignmentView; reopened: Reopened } | null;
  /** What the annotator has asked for that would discard a changed correction. It waits for their word. */
  discarding: (() => void) | null;
  /** A practice question that has been answered. It is kept in the browser until it is dismissed. */
  practice: { assignment: AssignmentView; labels: Labels; verdict?: Receipt["practice"] } | null;
  /** Whether the annotator has begun an exam in this browser, and not yet dismissed its result. */
  examBegun: boolean;
  /** True for a moment after a practice or exam answer. Its result waits, so that a double Enter cannot skip it. */
  justAnswered: boolean;
  inOtherTab: boolean;
  /** Whether a reviewer who has finished the pilot has chosen to go on to the queue. */
  pastPilot: boolean;
}

export const INITIAL_STATE: LabellingState = {
  info: null,
  claimedTasks: [],
  reason: null,
  error: null,
  transientError: null,
  queued: [],
  correction: null,
  discarding: null,
  practice: null,
  examBegun: false,
  justAnswered: false,
  inOtherTab: false,
  pastPilot: false,
};

export type Showing = "other-tab" | "practice" | "correction" | "exam-result" | "task" | "nothing";

export function showingOf({
  info,
  claimedTasks,
  correction,
  practice,
  examBegun,
  inOtherTab,
}: LabellingState): Showing {
  if (inOtherTab) return "other-tab";
  if (practice) return "practice";
  if (correction) return "correction";
  const finished = typeof info?.exam?.agreed === "number" && claimedTasks[0]?.stage !== "screening";
  if (examBegun && finished && info?.status !== "failed") return "exam-result";
  return claimedTasks[0] ? "task" : "nothing";
}
