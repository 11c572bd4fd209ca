import { type Draft, type Labels, plural, stopsAtError, takesRating } from "@stepmark/core";
import { answer, describeLink, describeStop, rated, takesSeveral, withLabel } from "./answer.ts";
import {
  type Cursor,
  endOf,
  firstNegative,
  isAt,
  nextStop,
  type Setup,
  stepAtCursor,
  stopsOf,
  UNRATED,
  type Work,
} from "./cursor.ts";
import { missingFrom } from "./labels-of.ts";
import { linkCandidates } from "./link-choices.ts";

export type TextField = "comment" | "written";

export interface EditorState {
  work: Work;
  /** The undo history, oldest first. */
  past: Work[];
  /** The text of the current step that is open for typing. */
  typing: { field: TextField; changed: boolean } | null;
  /** What just happened, for a screen reader. */
  announcement: string;
  /** The rubric that the cursor has just passed over, after a positive rating. ← goes straight back to it. */
  passedOver?: Cursor;
}

export type Action =
  | { type: "choose"; choice: number; at?: Cursor }
  | { type: "move"; by: 1 | -1; everyStop?: boolean }
  | { type: "select"; at: Cursor }
  | { type: "open"; field: TextField; step?: number }
  | { type: "type"; text: string }
  | { type: "tag"; tag: string }
  | { type: "close" | "unsure" | "undo" | "find-missing" | "bulk" | "correct" };

export type Initial = Pick<Labels, "steps" | "outcome" | "reason"> &
  Pick<Draft, "offered"> & { cursor?: Cursor };

export function startEditing(setup: Setup, initial?: Initial): EditorState {
  const steps = setup.steps.map((_, index) => initial?.steps[index] ?? UNRATED);
  const first: Cursor = { step: Math.max(0, setup.steps.findIndex(takesRating)), part: "step" };
  const work: Work = { steps, outcome: initial?.outcome, cursor: first };
  const firstError = firstNegative(steps);
  const cursor =
    stopsOf(setup, work).some((stop) => initial?.cursor && isAt(stop, initial.cursor)) && initial?.cursor
      ? initial.cursor
      : (missingFrom(setup, work)?.cursor ?? (firstError < 0 ? first : { ...first, step: firstError }));
  return { work: { ...work, cursor }, past: [], typing: null, announcement: "" };
}

export function edit(setup: Setup, state: EditorState, action: Action): EditorState {
  const { work, past, typing } = state;
  const moved = (cursor: Cursor | undefined, announcement = cursor && describeStop(cursor)): EditorState =>
    cursor ? { work: { ...work, cursor }, past, typing: null, announcement: announcement ?? "" } : state;
  const step = stepAtCursor(setup, work);

  switch (action.type) {
    case "choose":
      return choose(setup, state, action.at ? { ...work, cursor: action.at } : work, action.choice);
    case "bulk":
      return rateInBulk(setup, state, step);
    case "correct":
      return setup.rules.links ? markCorrection(setup, state, step) : state;
    case "tag": {
      if (!takesRating(setup.steps[step] ?? {})) return { ...state, announcement: "Context takes no tags" };
      const { tags: before = [] } = work.steps[step] ?? UNRATED;
      const had = before.includes(action.tag);
      const tags = had ? before.filter((tag) => tag !== action.tag) : [...before, action.tag];
      const announcement = `Step ${step + 1} ${had ? "no longer " : ""}tagged ${action.tag}`;
      return { work: withLabel(work, step, { tags }), past: [...past, work], typing: null, announcement };
    }
    case "move":
      if (action.everyStop && action.by === -1 && state.passedOver) return moved(state.passedOver);
      return moved(
        nextStop(
          setup,
          work,
          action.by,
          action.everyStop ? ["asked", "closed", "minor"] : ["asked", "closed"],
        ),
      );
    case "select":
      return isAt(action.at, work.cursor) ? state : moved(action.at);
    case "find-missing": {
      const missing = missingFrom(setup, work);
      const found = moved(missing?.cursor, missing?.message);
      if (missing?.rule !== "written-step-missing") return found;
      return { ...found, typing: { field: "written", changed: false } };
    }
    case "unsure": {
      const unsure = !work.steps[step]?.unsure;
      const announcement = `Step ${step + 1} ${unsure ? "flagged" : "no longer flagged"} unsure`;
      return { work: withLabel(work, step, { unsure }), past: [...past, work], typing: null, announcement };
    }
    case "open": {
      const target = action.step ?? (action.field === "written" ? errorNear(setup, work) : step);
      if (target < 0) return { ...state, announcement: "Only a negative step can be rewritten" };
      const cursor: Cursor = target === work.cursor.step ? work.cursor : { step: target, part: "step" };
      return {
        ...state,
        passedOver: undefined,
        work: { ...work, cursor },
        typing: { field: action.field, changed: false },
      };
    }
    case "type":
      if (!typing) return state;
      // All that is typed in one go is undone in one go.
      return {
        ...state,
        work: withLabel(work, step, { [typing.field]: action.text }),
        past: typing.changed ? past : [...past, work],
        typing: { ...typing, changed: true },
      };
    case "close":
      return typing ? { ...state, typing: null } : state;
    case "undo": {
      const before = past.at(-1);
      if (!before) return { ...state, announcement: "Nothing to undo" };
      return {
        work: before,
        past: past.slice(0, -1),
        typing: null,
        announcement: `Undone. ${describeStop(before.cursor)}`,
      };
    }
  }
}

/** The nearest negative step at or before the cursor (the first, where an error ends the task), or -1. */
function errorNear({ rules }: Setup, { steps, cursor }: Work): number {
  if (stopsAtError(rules.protocol)) return firstNegative(steps);
  return steps.findLastIndex((label, index) => label.rating === -1 && index <= cursor.step);
}

function choose(setup: Setup, state: EditorState, before: Work, choice: number): EditorState {
  const answered = answer(setup, before, choice);
  if (!answered) return state;
  const { work, words } = answered;
  const { step, part } = work.cursor;
  const passesRubric = part === "step" && work.steps[step]?.rating === 1 && setup.rules.rubric.length > 0;
  // Taking a correction back removes the row that the cursor was on.
  const lapsed = part === "link" && work.steps[step]?.rating === 1;
  const from: Work = lapsed ? { ...work, cursor: { step, part: "step" } } : work;
  return {
    ...goOn(setup, from, `${describeStop(work.cursor)}: ${words}`),
    passedOver: passesRubric ? { step, part: "rubric" } : undefined,
    past: [...state.past, before],
  };
}

/** Rates every unrated step up to `last` positive, as one action to undo. */
function rateInBulk(setup: Setup, state: EditorState, last: number): EditorState {
  const { work, past } = state;
  const end = Math.min(last + 1, endOf(setup, work.steps));
  const steps = work.steps.map((label, index) =>
    index < end && label.rating === null && takesRating(setup.steps[index] ?? {})
      ? { ...rated(setup.rules, work.steps, index, 1), bulk: true }
      : label,
  );
  const count = steps.filter((label, index) => label !== work.steps[index]).length;
  if (count === 0) return { ...state, announcement: "Every step up to here has a rating" };
  const words = `${plural(count, "step")} rated positive`;
  // On a step that had its rating already, what is asked about it comes first.
  const stays = steps[last] === work.steps[last];
  const after = stays
    ? { work: { ...work, steps }, typing: null, announcement: words }
    : goOn(setup, { ...work, steps }, words);
  return { ...after, past: [...past, work] };
}

/** Rates a step positive, as the correction of the likeliest error. Where others stand too, the cursor offers them. */
function markCorrection(setup: Setup, state: EditorState, step: number): EditorState {
  const { work, past } = state;
  const candidates = linkCandidates(work.steps, step);
  const corrects = candidates[0]?.step;
  if (corrects === undefined || !takesRating(setup.steps[step] ?? {}))
    return { ...state, announcement: "There is no earlier error for this step to correct" };
  const steps = work.steps.with(step, { ...rated(setup.rules, work.steps, step, 1), corrects });
  const words = `Step ${step + 1}: positive, ${describeLink(1, corrects)}`;
  const isPlain = candidates.length === 1 || candidates.filter(({ stands }) => stands).length === 1;
  const at = (part: Cursor["part"]): Work => ({ ...work, steps, cursor: { step, part } });
  const after = isPlain
    ? goOn(setup, at("step"), words)
    : { work: at("link"), typing: null, announcement: words };
  return { ...after, passedOver: isPlain ? { step, part: "link" } : undefined, past: [...past, work] };
}

/** Takes the cursor to what is asked next, after an answer that `words` describe. */
function goOn(setup: Setup, work: Work, words: string): Omit<EditorState, "past"> {
  const missing = missingFrom(setup, work);
  // Past the last stop, the cursor goes back for whatever was skipped, unless A can still rate it from here.
  const waits =
    missing?.rule === "written-step-missing" || (setup.rules.bulkRating && missing?.rule === "step-unrated");
  const skipped = waits ? undefined : missing?.cursor;
  const next = takesSeveral(work.cursor.part) ? undefined : (nextStop(setup, work, 1, ["asked"]) ?? skipped);
  const announcement = [words, next && describeStop(next), !missing && "Ready to submit"];
  return {
    work: { ...work, cursor: next ?? work.cursor },
    typing: null,
    announcement: `${announcement.filter(Boolean).join(". ")}.`,
  };
}
