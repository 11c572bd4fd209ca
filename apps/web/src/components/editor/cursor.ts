import {
  type Draft,
  linkTarget,
  type Outcome,
  type Rules,
  type Step,
  type StepLabel,
  stopsAtError,
  takesRating,
} from "@stepmark/core";
import { type TurnType, turnTypeOf } from "./turn-types.ts";

/** A number is one of the step's alternatives. The outcome comes after the last step. */
export type Part = NonNullable<Draft["part"]>;

export interface Cursor {
  step: number;
  part: Part;
}

/** Unfinished labels. They keep ratings after the first error, which count again if that error is changed. */
export interface Work {
  steps: StepLabel[];
  outcome?: Outcome;
  cursor: Cursor;
}

/** What is being labelled, and how. */
export interface Setup {
  steps: readonly Step[];
  rules: Rules;
  /** Turns that are filtered out, which the cursor passes over. */
  hidden?: readonly TurnType[];
  /** In review, the steps that the annotators agree on, which ↑, ↓ and a rating pass over. */
  agreed?: ReadonlySet<number>;
}

export const UNRATED: StepLabel = { rating: null };

/** The index of the first negative step, or -1. */
export function firstNegative(labels: readonly StepLabel[]): number {
  return labels.findIndex(({ rating }) => rating === -1);
}

/** The index after the last step that may be rated. */
export function endOf({ steps, rules }: Setup, labels: readonly StepLabel[]): number {
  const firstError = firstNegative(labels);
  return stopsAtError(rules.protocol) && firstError >= 0 ? firstError + 1 : steps.length;
}

/** The step that a comment or an unsure flag goes to. At the outcome, it is the last that takes a rating. */
export function stepAtCursor({ steps }: Setup, { cursor }: Work): number {
  return cursor.part === "outcome" ? Math.max(0, steps.findLastIndex(takesRating)) : cursor.step;
}

export function alternativesOf(step: Step | undefined): string[] {
  return [...new Set(step?.alternatives)];
}

/** Whether a step has a link to choose: it is negative after an earlier error, or it corrects one. */
export function offersLink(rules: Rules, labels: readonly StepLabel[], index: number): boolean {
  if (!rules.links) return false;
  if (labels[index]?.rating !== -1) return linkTarget(labels, index) !== undefined;
  return firstNegative(labels) < index;
}

/** What is asked about a step once it has its rating, in order. */
export function detailsOf(step: Step, { rating }: StepLabel, rules: Rules, linked: boolean): Part[] {
  const parts: Part[] = linked ? ["link"] : [];
  if (rating !== null && rules.rubric.length) parts.push("rubric");
  if (rating !== -1) return parts;
  if (rules.issues.length) parts.push("issues");
  if (rules.severity) parts.push("severity");
  return [...parts, ...alternativesOf(step).keys()];
}

export interface Stop extends Cursor {
  /** `asked` stops need an answer, `closed` ones follow the first error, and `minor` ones are skipped by ↑ and ↓. */
  kind: "asked" | "closed" | "minor";
}

/** Every place where the cursor can rest, from top to bottom. */
export function stopsOf(setup: Setup, work: Work): Stop[] {
  const end = endOf(setup, work.steps);
  const stops: Stop[] = [];
  for (const [index, step] of setup.steps.entries()) {
    if (index !== work.cursor.step && setup.hidden?.includes(turnTypeOf(step))) continue;
    const kind = !takesRating(step) ? "minor" : index < end ? "asked" : "closed";
    const passed = setup.agreed?.has(index) && index !== work.cursor.step;
    stops.push({ step: index, part: "step", kind: passed ? "minor" : kind });
    if (kind !== "asked") continue;
    const label = work.steps[index] ?? UNRATED;
    for (const part of detailsOf(step, label, setup.rules, offersLink(setup.rules, work.steps, index))) {
      stops.push({ step: index, part, kind: passed || label.rating === 1 ? "minor" : "asked" });
    }
  }
  if (setup.rules.outcome) stops.push({ step: setup.steps.length, part: "outcome", kind: "asked" });
  return stops;
}

export function isAt(cursor: Cursor, other: Cursor): boolean {
  return cursor.step === other.step && cursor.part === other.part;
}

/** The nearest stop in a direction that is one of `kinds`, if there is one. */
export function nextStop(setup: Setup, work: Work, by: 1 | -1, kinds: Stop["kind"][]): Cursor | undefined {
  const stops = by === 1 ? stopsOf(setup, work) : stopsOf(setup, work).reverse();
  const from = stops.findIndex((stop) => isAt(stop, work.cursor));
  const found = stops.find((stop, position) => position > from && kinds.includes(stop.kind));
  return found && { step: found.step, part: found.part };
}
