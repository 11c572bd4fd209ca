import type { SplitMode, StepRecord } from "@stepmark/core";
import { LIMITS } from "../limits.ts";
import { protectedSpans } from "./protected-spans.ts";

/** "Step 2:" at the start of a line, also in bold or as a heading, or after a sentence. */
const MARKER =
  /^[ \t]*(?:#{1,6}[ \t]*)?(?:\*\*|__)?Step[ \t]*\d+(?:\*\*|__)?[ \t]*(?:[:：)–—-]|\.(?!\d)|$)|(?<=[.!?$)\]] )(?:\*\*)?Step \d+:/gim;
const CUTS = { markers: MARKER, "blank-lines": /\n[ \t]*(?=\n)/g, lines: /\n/g };
const THINK_TAG = /<\/?think(?:ing)?>/g;
/** Headings and rules say nothing that could be rated, so they join what follows. */
const ONLY_HEADINGS = /^(?:(?:#{1,6} [^\n=\\$]{0,80}|[-*_]{3,})\s*)$/;

/** Cuts a solution into steps. It stops soon after the limit on steps, which the caller checks. */
export function splitSolution(solution: string, mode: SplitMode): StepRecord[] {
  const text = solution.replace(/\r\n?/g, "\n");
  if (mode === "none") return text.trim() ? [{ text: text.trim() }] : [];
  const steps: StepRecord[] = [];
  for (const { section, isThinking } of sections(text)) {
    for (const step of splitSection(section, mode))
      steps.push(isThinking ? { text: step, extra: { think: true } } : { text: step });
    if (steps.length > LIMITS.stepsPerSolution) break;
  }
  return steps;
}

/** A closing tag needs no opening one, which a chat template often puts in the prompt. */
function* sections(text: string): Generator<{ section: string; isThinking: boolean }> {
  let start = 0;
  let isOpen = false;
  for (const { 0: tag, index } of matchesOutsideSpans(text, THINK_TAG)) {
    const closes = tag.startsWith("</");
    yield { section: text.slice(start, index), isThinking: closes || isOpen };
    isOpen = !closes;
    start = index + tag.length;
  }
  yield { section: text.slice(start), isThinking: isOpen };
}

function splitSection(text: string, mode: Exclude<SplitMode, "none">): string[] {
  if (mode !== "auto") return cut(text, CUTS[mode]);
  const [, second] = matchesOutsideSpans(text, MARKER);
  if (second) return cut(text, MARKER);
  const paragraphs = cut(text, CUTS["blank-lines"]);
  return paragraphs.length > 1 ? paragraphs : cut(text, CUTS.lines);
}

function cut(text: string, pattern: RegExp): string[] {
  const steps: string[] = [];
  let start = 0;
  let previous = 0;
  for (const { index } of matchesOutsideSpans(text, pattern)) {
    const piece = text.slice(previous, index).trim();
    previous = index;
    if (!piece || (pattern !== MARKER && ONLY_HEADINGS.test(piece))) continue;
    steps.push(text.slice(start, index).trim());
    start = index;
    if (steps.length > LIMITS.stepsPerSolution) return steps;
  }
  const last = text.slice(start).trim();
  return last ? [...steps, last] : steps;
}

function* matchesOutsideSpans(text: string, pattern: RegExp): Generator<RegExpExecArray> {
  let spans: ReturnType<typeof protectedSpans> | undefined;
  let next = 0;
  for (const match of text.matchAll(pattern)) {
    spans ??= protectedSpans(text);
    while ((spans[next]?.[1] ?? Number.POSITIVE_INFINITY) <= match.index) next++;
    if (match.index <= (spans[next]?.[0] ?? Number.POSITIVE_INFINITY)) yield match;
  }
}
