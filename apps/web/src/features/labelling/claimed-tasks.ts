import type { LabellingInfo } from "@stepmark/core";
import type { ClaimResult } from "./claim-result.ts";
import type { LabellingState } from "./labelling-state.ts";
import type { QueuedSubmit } from "./outbox.ts";

/** The task on screen and two behind it. */
export const TASKS_TO_HOLD = 3;

/** The submits that a supply may not know of. */
interface PendingSubmits {
  /** Those that were queued when it was asked for. */
  queued: readonly QueuedSubmit[];
  /** The assignments whose submits were made or acknowledged while it was on its way. */
  racedIds: ReadonlySet<string>;
}

/** How a supply changes the state. The server still lists the tasks whose submits it has not had. */
export function applyClaimResult(
  state: LabellingState,
  claimResult: ClaimResult,
  { queued, racedIds }: PendingSubmits,
): Partial<LabellingState> {
  const { claim, unfinished } = claimResult;
  const info = withPendingSubmits(claimResult.info, state.info, { queued, racedIds });
  const stopped = info.status === "paused" || info.status === "failed";
  if (!claim) return { info, claimedTasks: stopped ? [] : state.claimedTasks };

  // Work on screen stays even when its lease has gone, since late work is accepted. An exam's question does not.
  const onScreen = unfinished ? unfinished.task : state.claimedTasks[0];
  const examining = onScreen?.stage === "screening" || onScreen?.stage === "practice";
  const first = examining && !claim.assignments.some(({ id }) => id === onScreen.id) ? undefined : onScreen;
  // Those in hand stay the same objects, so that they need not be rendered again.
  const claimed = claim.assignments.map(
    (fresh) => (!unfinished && state.claimedTasks.find(({ id }) => id === fresh.id)) || fresh,
  );
  const claimedTasks = [...(first ? [first] : []), ...claimed.filter(({ id }) => id !== first?.id)].filter(
    ({ id }) => !racedIds.has(id) && !queued.some((entry) => entry.id === id),
  );
  // A claim that lists only submitted work gives no reason. One follows once that work is through.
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
  // New rules redraw every step, so the same rules stay the same object.
  const same = shown && JSON.stringify(shown.rules) === JSON.stringify(fresh.rules);
  const info = same ? { ...fresh, rules: shown.rules } : fresh;
  if (shown && racedIds.size > 0) {
    // Nothing says whether the fresh figures count the submits that crossed them.
    const running = info.exam?.agreed === null && info.exam.id === shown.exam?.id;
    return { ...info, today: shown.today, week: shown.week, exam: running ? shown.exam : info.exam };
  }
  return queued.reduce(
    (sum, entry) => (entry.refusal ? sum : withSubmitCounted(sum, entry, entry.submission.activeMs)),
    info,
  );
}

/** The person's figures once a submit is counted, which the header shows before the server has it. */
export function withSubmitCounted(
  info: LabellingInfo,
  { stage, correction }: Pick<QueuedSubmit, "stage" | "correction">,
  ms: number,
): LabellingInfo {
  if (correction) return info;
  const add = ({ annotations, activeMs }: LabellingInfo["today"]): LabellingInfo["today"] => ({
    annotations: annotations + 1,
    activeMs: activeMs + ms,
  });
  const exam =
    info.exam && stage === "screening" ? { ...info.exam, answered: info.exam.answered + 1 } : info.exam;
  return { ...info, exam, today: add(info.today), week: add(info.week) };
}
