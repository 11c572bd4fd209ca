import {
  type Labels,
  MAX_PATH_STEPS,
  type Rating,
  type StepLabel,
  takenAt,
  waysToContinue,
} from "@stepmark/core";
import { UNRATED, type Work } from "../../components/editor/cursor.ts";
import type { Initial } from "../../components/editor/editor-state.ts";

export interface Path {
  taken: StepLabel[];
  /** The step being decided. Its candidates are kept from their first rating, and its written text is a draft. */
  open: StepLabel;
  /** The candidate that the cursor is on. */
  at: number;
}

export function startPath({ steps, cursor }: Initial = { steps: [] }): Path {
  // A refused submit comes back without a cursor.
  const count =
    cursor && cursor.step >= 0 ? cursor.step : steps.filter((step) => takenAt(step) !== undefined).length;
  const open = steps[count] ?? UNRATED;
  return {
    taken: steps.slice(0, count),
    open,
    at: typeof cursor?.part === "number" ? cursor.part : nextCursor(open),
  };
}

export function asWork({ taken, open, at }: Path): Work {
  return { steps: [...taken, open], cursor: { step: taken.length, part: at } };
}

/** The next candidate that needs a rating, else the first that the path can go on from. */
function nextCursor(step: StepLabel, from = 0): number {
  const unrated = (step.alternatives ?? []).flatMap(({ rating }, index) => (rating === null ? index : []));
  return unrated.find((index) => index >= from) ?? unrated[0] ?? waysToContinue(step).candidates[0] ?? from;
}

/** The open step with the candidates that are on offer, unless it has its own already. */
export function withCandidates(open: StepLabel, texts: readonly string[]): StepLabel {
  if (open.alternatives || texts.length === 0) return open;
  return { ...open, alternatives: texts.map((text) => ({ text, rating: null })) };
}

export function rate(path: Path, shown: StepLabel, at: number, rating: Rating): Path {
  const candidate = shown.alternatives?.[at];
  if (!candidate) return path;
  const open = { ...shown, alternatives: shown.alternatives?.with(at, { ...candidate, rating }) };
  return { ...path, open, at: nextCursor(open, at) };
}

/** Continues from a candidate or the written step. If the rules forbid it, moves the cursor to what is missing. */
export function goOn(path: Path, from: number | "written"): Path {
  const { written: typed, ...rated } = path.open;
  const written = typed?.trim();
  const ways = waysToContinue(rated);
  const allowed = from === "written" ? ways.write && written : ways.candidates.includes(from);
  if (!allowed || path.taken.length >= MAX_PATH_STEPS) return { ...path, at: nextCursor(rated, path.at) };
  const step = from === "written" ? { ...rated, written } : { ...rated, chosen: from };
  return { taken: [...path.taken, step], open: UNRATED, at: 0 };
}

/** Reopens the last step taken, with its ratings. */
export function stepBack(path: Path): Path {
  const last = path.taken.at(-1);
  if (!last) return path;
  const { chosen = 0, ...open } = last;
  return { taken: path.taken.slice(0, -1), open, at: chosen };
}

/** A path that is given up keeps the ratings of the step where it stopped. */
export function labelsOfPath({ taken, open }: Path, finishReason: Labels["finishReason"]): Labels {
  const { alternatives } = open;
  const stopped = finishReason !== "solution" && alternatives ? [{ rating: null, alternatives }] : [];
  return { steps: [...taken, ...stopped], finishReason };
}
