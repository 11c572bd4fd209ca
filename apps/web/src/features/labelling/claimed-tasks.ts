import type { LabellingInfo } from "@stepmark/core";
import type { Supply } from "./claim-result.ts";
import type { DeskState } from "./labelling-state.ts";
import type { Queued } from "./outbox.ts";

/** The task on screen and two behind it. */
export const HAND_SIZE = 3;

/** The submits that a supply may not know of. */
interface InFlight {
  /** Those that were queued when it was asked for. */
  queued: readonly Queued[];
  /** The assignments whose submits were made or acknowledged while it was on its way. */
  crossed: ReadonlySet<string>;
}

/** How a supply changes the state. The server still lists the tasks whose submits it has not had. */
export function restock(state: DeskState, supply: Supply, { queued, crossed }: InFlight): Partial<DeskState> {
  const { claim, unfinished } = supply;
  const desk = withOwnFigures(supply.desk, state.desk, { queued, crossed });
  const stopped = desk.status === "paused" || desk.status === "failed";
  if (!claim) return { desk, hand: stopped ? [] : state.hand };

  // Work on screen stays even when its lease has gone, since late work is accepted. An exam's question does not.
  const onScreen = unfinished ? unfinished.task : state.hand[0];
  const examining = onScreen?.stage === "screening" || onScreen?.stage === "practice";
  const first = examining && !claim.assignments.some(({ id }) => id === onScreen.id) ? undefined : onScreen;
  // Those in hand stay the same objects, so that they need not be rendered again.
  const claimed = claim.assignments.map(
    (fresh) => (!unfinished && state.hand.find(({ id }) => id === fresh.id)) || fresh,
  );
  const hand = [...(first ? [first] : []), ...claimed.filter(({ id }) => id !== first?.id)].filter(
    ({ id }) => !crossed.has(id) && !queued.some((entry) => entry.id === id),
  );
  // A claim that lists only submitted work gives no reason. One follows once that work is through.
  const settled = crossed.size === 0 && queued.every((entry) => entry.refusal);
  return {
    desk,
    hand: stopped ? [] : hand,
    reason: claim.archived ? "archived" : (claim.reason ?? (settled && hand.length === 0 ? "done" : null)),
    error: null,
    correction: state.correction ?? unfinished?.correction ?? null,
  };
}

function withOwnFigures(
  fresh: LabellingInfo,
  shown: LabellingInfo | null,
  { queued, crossed }: InFlight,
): LabellingInfo {
  // New rules redraw every step, so the same rules stay the same object.
  const same = shown && JSON.stringify(shown.rules) === JSON.stringify(fresh.rules);
  const desk = same ? { ...fresh, rules: shown.rules } : fresh;
  if (shown && crossed.size > 0) {
    // Nothing says whether the fresh figures count the submits that crossed them.
    const running = desk.exam?.agreed === null && desk.exam.id === shown.exam?.id;
    return { ...desk, today: shown.today, week: shown.week, exam: running ? shown.exam : desk.exam };
  }
  return queued.reduce(
    (sum, entry) => (entry.refusal ? sum : counting(sum, entry, entry.submission.activeMs)),
    desk,
  );
}

/** The person's figures once a submit is counted, which the header shows before the server has it. */
export function counting(
  desk: LabellingInfo,
  { stage, correction }: Pick<Queued, "stage" | "correction">,
  ms: number,
): LabellingInfo {
  if (correction) return desk;
  const add = ({ annotations, activeMs }: LabellingInfo["today"]): LabellingInfo["today"] => ({
    annotations: annotations + 1,
    activeMs: activeMs + ms,
  });
  const exam =
    desk.exam && stage === "screening" ? { ...desk.exam, answered: desk.exam.answered + 1 } : desk.exam;
  return { ...desk, exam, today: add(desk.today), week: add(desk.week) };
}
