import { LIMITS } from "../limits.ts";
import { protectedSpans } from "./protected-spans.ts";

/** "Step 2:" at the start of a line, also in bold or as a heading, or after a sentence. */
export const MARKER =
  /^[ \t]*(?:#{1,6}[ \t]*)?(?:\*\*|__)?Step[ \t]*\d+(?:\*\*|__)?[ \t]*(?:[:：)–—-]|\.(?!\d)|$)|(?<=[.!?$)\]] )(?:\*\*)?Step \d+:/gim;
export const BLANK_LINE = /\n[ \t]*(?=\n)/g;
export const LINE_END = /\n/g;
/** Headings and rules say nothing that could be rated, so they join what follows. */
const ONLY_HEADINGS = /^(?:(?:#{1,6} [^\n=\\$]{0,80}|[-*_]{3,})\s*)$/;

/** Cuts before each match. The pieces keep their white space, and so join up to the text again. */
export function* cutAt(text: string, pattern: RegExp): Generator<string> {
  let start = 0;
  let previous = 0;
  for (const { index } of matchesOutsideSpans(text, pattern)) {
    const piece = text.slice(previous, index).trim();
    previous = index;
    if (!piece || (pattern !== MARKER && ONLY_HEADINGS.test(piece))) continue;
    yield text.slice(start, index);
    start = index;
  }
  yield text.slice(start);
}

/** Trims the pieces and drops empty ones. It stops just past the limit on steps, which the reader checks. */
export function asSteps(pieces: Iterable<string>): string[] {
  const steps: string[] = [];
  for (const piece of pieces) {
    if (piece.trim()) steps.push(piece.trim());
    if (steps.length > LIMITS.stepsPerSolution) break;
  }
  return steps;
}

export function* matchesOutsideSpans(text: string, pattern: RegExp): Generator<RegExpExecArray> {
  let spans: ReturnType<typeof protectedSpans> | undefined;
  let next = 0;
  for (const match of text.matchAll(pattern)) {
    spans ??= protectedSpans(text);
    while ((spans[next]?.[1] ?? Number.POSITIVE_INFINITY) <= match.index) next++;
    if (match.index <= (spans[next]?.[0] ?? Number.POSITIVE_INFINITY)) yield match;
  }
}
