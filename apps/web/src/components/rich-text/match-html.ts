import { escapeText } from "./escape-text.ts";
import { segmentHtml } from "./segment-html.ts";
import { splitText } from "./split-text.ts";

/** How many characters are shown on either side of a match. */
const AROUND = 36;

/** A match and its surroundings as one line of HTML. A formula is typeset whole, and marked whole if the match touches it. */
export function matchHtml(text: string, at: number, length: number): string {
  const [from, to] = [at - AROUND, at + length + AROUND];
  let [html, end] = ["", 0];
  let [shownFrom, shownTo] = [from, to];
  for (const segment of splitText(text)) {
    const start = end;
    end += segment.source.length;
    if (end <= from || start >= to) continue;
    if (segment.kind === "formula") {
      const formula = segmentHtml({ ...segment, display: false });
      html += start < at + length && end > at ? `<mark>${formula}</mark>` : formula;
      [shownFrom, shownTo] = [Math.min(shownFrom, start), Math.max(shownTo, end)];
      continue;
    }
    const part = (first: number, last: number): string =>
      escapeText(
        text.slice(Math.max(start, first), Math.max(start, Math.min(end, last))).replace(/\p{Cs}/gu, ""),
      );
    const marked = part(at, at + length);
    html += part(from, at) + (marked && `<mark>${marked}</mark>`) + part(at + length, to);
  }
  return `${shownFrom > 0 ? "…" : ""}${html}${shownTo < text.length ? "…" : ""}`;
}
