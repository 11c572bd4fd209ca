import type { SplitMode, StepRecord } from "@stepmark/core";
import { LIMITS } from "../limits.ts";
import { asSteps, BLANK_LINE, cutAt, LINE_END, MARKER, matchesOutsideSpans } from "./cut-text.ts";
import { cutIntoThoughts } from "./thoughts.ts";

const CUTS = { markers: MARKER, "blank-lines": BLANK_LINE, lines: LINE_END };
export const THINK_TAG = /<\/?think(?:ing)?>/g;
/** Where markers lay thinking out, at most this many paragraphs come before the first, and under any one. */
const PARAGRAPHS_BEFORE_MARKERS = 2;
const PARAGRAPHS_UNDER_MARKER = 12;

interface Section {
  text: string;
  isThinking: boolean;
}

/**
 * Cuts a solution into steps, after any `thinking` that came apart from it.
 * It stops soon after the limit on steps, which the caller checks.
 */
export function splitSolution(solution: string, mode: SplitMode, thinking = ""): StepRecord[] {
  const [reply = "", thought = ""] = [solution, thinking].map(withPlainLineEnds);
  if (mode === "none") {
    const text = `${thought.trim() && `<think>\n${thought.trim()}\n</think>\n\n`}${reply}`.trim();
    return text ? [{ text }] : [];
  }
  const parts = [...sections(thought)].map(({ text }) => ({ text, isThinking: true }));
  return toSteps([...parts, ...sections(reply)], (section) => splitSection(section, mode));
}

/** The steps of `auto` in the releases that cut thinking at passing markers too. Undefined if it has none. */
export function formerAutoSteps(solution: string): StepRecord[] | undefined {
  if (!solution.includes("think")) return undefined;
  const parts = [...sections(withPlainLineEnds(solution))];
  if (!parts.some(({ text, isThinking }) => isThinking && hasMarkers(text) && !markersLayOut(text)))
    return undefined;
  return toSteps(parts, ({ text }) => splitSection({ text, isThinking: false }, "auto"));
}

function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function toSteps(parts: Section[], split: (section: Section) => string[]): StepRecord[] {
  const steps: StepRecord[] = [];
  for (const section of parts) {
    for (const text of split(section))
      steps.push(section.isThinking ? { text, extra: { think: true } } : { text });
    if (steps.length > LIMITS.stepsPerSolution) break;
  }
  return steps;
}

/** A closing tag needs no opening one, which a chat template often puts in the prompt. */
function* sections(text: string): Generator<Section> {
  let start = 0;
  let isOpen = false;
  for (const { 0: tag, index } of matchesOutsideSpans(text, THINK_TAG)) {
    const closes = tag.startsWith("</");
    const section = text.slice(start, index);
    if (section) yield { text: section, isThinking: closes || isOpen };
    isOpen = !closes;
    start = index + tag.length;
  }
  if (start < text.length) yield { text: text.slice(start), isThinking: isOpen };
}

function splitSection({ text, isThinking }: Section, mode: Exclude<SplitMode, "none">): string[] {
  if (mode === "reasoning") return asSteps(cutIntoThoughts(text));
  if (mode !== "auto") return cut(text, CUTS[mode]);
  if (hasMarkers(text) && (!isThinking || markersLayOut(text))) return cut(text, MARKER);
  const paragraphs = cut(text, BLANK_LINE);
  return paragraphs.length > 1 ? paragraphs : cut(text, LINE_END);
}

function cut(text: string, pattern: RegExp): string[] {
  return asSteps(cutAt(text, pattern));
}

function hasMarkers(text: string): boolean {
  const [, second] = matchesOutsideSpans(text, MARKER);
  return second !== undefined;
}

/** Whether the markers divide the whole text, rather than turn up in a plan or a recap. */
function markersLayOut(text: string): boolean {
  const [first] = matchesOutsideSpans(text, MARKER);
  const paragraphsIn = (part: string): number => cut(part, BLANK_LINE).length;
  return (
    paragraphsIn(text.slice(0, first?.index)) <= PARAGRAPHS_BEFORE_MARKERS &&
    cut(text, MARKER).every((step) => paragraphsIn(step) <= PARAGRAPHS_UNDER_MARKER)
  );
}
