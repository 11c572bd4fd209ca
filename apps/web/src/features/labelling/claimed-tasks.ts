import type { LabellingInfo } from "@stepmark/core";
import type { ClaimResult } from "./claim-result.ts";
import type { LabellingState } from "./labelling-state.ts";
import type { QueuedSubmit } from "./outbox.ts";

/** The task on screen and the next two. */
export const TASKS_TO_HOLD = 3;

/** The submits that a claim result may not reflect yet. */
interface PendingSubmits {
  /** Those that were in the outbox when the claim was sent. */
  queued: readonly QueuedSubmit[];
  /** The assignments that were submitted or acknowledged while the claim was in flight. */
  racedIds: ReadonlySet<string>;
}

/** Merges a claim result into the state, leaving out the tasks that have been submitted meanwhile. */
export function applyClaimResult(
  state: LabellingState,
  result: ClaimResult,
  { queued, racedIds }: PendingSubmits,
): Partial<LabellingState> {
  const { claim, unfinished } = result;
  const info = withPendingSubmits(result.info, state.info, { queued, racedIds });
  const stopped = info.status === "paused" || info.status === "failed";
  if (!claim) return { info, claimedTasks: stopped ? [] : state.claimedTasks };

  // Work on screen stays even when its lease has gone, since late work is accepted. An exam's question does not.
  const onScreen = unfinished ? unfinished.task : state.claimedTasks[0];
  const examining = onScreen?.stage === "screening" || onScreen?.stage === "practice";
  const first = examining && !claim.assignments.some(({ id }) => id === onScreen.id) ? undefined : onScreen;
  // Reuses the objects of tasks that were claimed already, so that React does not render them again.
  const claimed = claim.assignments.map(
    (fresh) => (!unfinished && state.claimedTasks.find(({ id }) => id === fresh.id)) || fresh,
  );
  const claimedTasks = [...(first ? [first] : []), ...claimed.filter(({ id }) => id !== first?.id)].filter(
    ({ id }) => !racedIds.has(id) && !queued.some((entry) => entry.id === id),
  );
  // A claim that lists only submitted tasks has no `reason`. Do not say "done" while a submit is pending.
  const settled = racedIds.size === 0 && queued.every((entry) => entry.refusal);
  return {
    info,
    claimedTasks: stopped ? [] : claimedTasks,
    reason: claim.archived
      ? "archived"
      : (claim.reason ?? (settled && claimedTasks.length === 0 ? "done" : null)),
    error: null,
    correction: state.correction ?? unfinished?.correction ?? null,
  };
}

function withPendingSubmits(
  fresh: LabellingInfo,
  shown: LabellingInfo | null,
  { queued, racedIds }: PendingSubmits,
): LabellingInfo {
  // A new `rules` object would re-render every step, so keep the old one if it is equal.
  const same = shown && JSON.stringify(shown.rules) === JSON.stringify(fresh.rules);
  const info = same ? { ...fresh, rules: shown.rules } : fresh;
  if (shown && racedIds.size > 0) {
    // The server's counts may or may not include the raced submits, so keep the counts on screen.
    const running = info.exam?.agreed === null && info.exam.id === shown.exam?.id;
    const { today, week, correctionsToday } = shown;
    return { ...info, today, week, correctionsToday, exam: running ? shown.exam : info.exam };
  }
  return queued.reduce(
    (sum, entry) => (entry.refusal ? sum : withSubmitCounted(sum, entry, entry.submission.activeMs)),
    info,
  );
}

/** Adds a submit to the annotator's counts, so that the header shows it before the server has it. */
export function withSubmitCounted(
  info: LabellingInfo,
  { stage, correction, earlierMs }: Pick<QueuedSubmit, "stage" | "correction" | "earlierMs">,
  ms: number,
): LabellingInfo {
  const add = ({ annotations, activeMs }: LabellingInfo["today"]): LabellingInfo["today"] => ({
    annotations: annotations + (correction ? 0 : 1),
    activeMs: activeMs + ms - (correction ? (earlierMs ?? ms) : 0),
  });
  const counted = { ...info, today: add(info.today), week: add(info.week) };
  if (correction) return { ...counted, correctionsToday: info.correctionsToday + 1 };
  const exam =
    info.exam && stage === "screening" ? { ...info.exam, answered: info.exam.answered + 1 } : info.exam;
  return { ...counted, exam };
}
