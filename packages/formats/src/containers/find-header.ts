import { normaliseName } from "../column-names.ts";
import type { ContainerContext } from "./container.ts";

/** How many rows are searched for the header. */
export const HEADER_ROWS = 30;

export interface Header {
  index: number;
  /** For choosing between separators or sheets: known names count most, then rows of the header's width. */
  score: number;
}

/** Finds the header among the first rows, below any title. Undefined where they are not a table. */
export function findHeader(rows: string[][], { isKnownColumn }: ContainerContext): Header | undefined {
  const top = rows.slice(0, HEADER_ROWS);
  const names = top.map((cells) => cells.filter((cell) => cell.trim()));
  const known = names.map((cells) => new Set(cells.filter(isKnownColumn).map(normaliseName)).size);
  const widest = Math.max(...names.map((cells) => cells.length));
  const mostKnown = Math.max(...known);

  // One known word further down is more likely a value, such as "correct", than a column's name.
  let index = mostKnown > 1 ? known.indexOf(mostKnown) : known[0] === 1 ? 0 : -1;
  if (index < 0) index = names.findIndex((cells) => cells.length > Math.max(widest / 2, 1));
  if (index < 0) return undefined;
  const sameWidth = top.filter((cells) => cells.length === top[index]?.length).length;
  return { index, score: (known[index] ?? 0) * (HEADER_ROWS + 1) + sameWidth };
}

/** The candidate whose header scores highest. The first wins a tie. */
export function withBestHeader<T extends { header: Header | undefined }>(
  candidates: T[],
): (T & { header: Header }) | undefined {
  const withHeader = candidates.filter(
    (candidate): candidate is T & { header: Header } => candidate.header !== undefined,
  );
  return withHeader.sort((a, b) => b.header.score - a.header.score)[0];
}
