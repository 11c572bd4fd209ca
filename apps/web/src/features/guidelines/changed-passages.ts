import { diffLines, diffWordsWithSpace } from "diff";
import { splitText } from "../../components/rich-text/split-text.ts";

export interface Piece {
  text: string;
  change: "added" | "removed" | null;
}

export interface Passage {
  /** The Markdown heading that the passage comes under. */
  heading: string | null;
  pieces: Piece[];
}

/** Beyond this many edits a comparison is too slow, and too busy to read. */
const MAX_EDITS = 1000;
const FIRST_STAND_IN = 0xf0000;

/** Each run of changed lines, with the changed words marked where the rest is still recognisable. */
export function changedPassages(before: string, after: string): Passage[] {
  // Half a formula cannot be typeset, so each is compared as one character from Unicode's private planes.
  const formulas: string[] = [];
  const standIn = (source: string): string =>
    String.fromCodePoint(
      FIRST_STAND_IN + (formulas.includes(source) ? formulas.indexOf(source) : formulas.push(source) - 1),
    );
  const hide = (text: string): string =>
    splitText(text)
      .map(({ kind, source }) => (kind === "formula" ? standIn(source) : source))
      .join("");
  const restore = (text: string): string =>
    text.replace(
      /[\u{F0000}-\u{FFFFF}]/gu,
      (mark) => formulas[(mark.codePointAt(0) ?? 0) - FIRST_STAND_IN] ?? mark,
    );
  return compareLines(hide(before), hide(after)).map(({ heading, pieces }) => ({
    heading: heading && restore(heading),
    pieces: pieces.map((piece) => ({ ...piece, text: restore(piece.text) })),
  }));
}

function compareLines(before: string, after: string): Passage[] {
  const runs = diffLines(`${before}\n`, `${after}\n`, { maxEditLength: MAX_EDITS });
  if (!runs) return [{ heading: null, pieces: piecesOf(before, after) }];
  const passages: Passage[] = [];
  let heading: string | null = null;
  for (const [position, run] of runs.entries()) {
    const next = runs[position + 1];
    if (run.removed && next?.added) continue;
    const previous = runs[position - 1];
    const removed = run.removed ? run.value : run.added && previous?.removed ? previous.value : "";
    const pieces = piecesOf(removed.trim(), run.added ? run.value.trim() : "");
    if (pieces.some((piece) => piece.change)) {
      passages.push({ heading: run.value.trimStart().startsWith("#") ? null : heading, pieces });
    }
    if (!run.removed) heading = [...run.value.matchAll(/^#+ +(.+)/gm)].at(-1)?.[1] ?? heading;
  }
  return passages;
}

function piecesOf(before: string, after: string): Piece[] {
  const words = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  const kept = words.reduce(
    (sum, word) => sum + (word.added || word.removed ? 0 : word.value.trim().length),
    0,
  );
  const pieces: Piece[] =
    kept >= Math.max(1, Math.min(before.length, after.length) / 2)
      ? words.map(({ value, added, removed }) => ({
          text: value,
          change: added ? "added" : removed ? "removed" : null,
        }))
      : [
          { text: before, change: "removed" },
          { text: before && after && "\n", change: null },
          { text: after, change: "added" },
        ];
  return pieces.filter((piece) => piece.text);
}
