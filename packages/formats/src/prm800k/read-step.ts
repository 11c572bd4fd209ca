import type { Json, Rating, StepLabel } from "@stepmark/core";
import { list, mapItems, object, optionalFlag, optionalInteger, reject, text } from "../readers/fields.ts";
import { defaultChosen, defaultFlagged, defaultOwn, type StepLayout } from "./source.ts";

interface Completion {
  text: string;
  rating: Rating | null;
  flagged: boolean | null;
}

/** One of `label.steps`, as the file has it. */
interface FileStep {
  completions: Completion[];
  written: string | undefined;
  chosen: number | null;
}

export function readStep(value: Json): FileStep {
  const step = object(value, "");
  const completions = mapItems(list(step.completions ?? [], "completions"), "completions", readCompletion);
  const chosen = optionalInteger(step.chosen_completion, "chosen_completion");
  if (chosen !== null && !completions[chosen]) {
    reject(chosen, "chosen_completion", `null or the index of one of the ${completions.length} completions`);
  }
  const human = step.human_completion ?? undefined;
  // OpenAI's own description of the format shows a plain string here.
  const written =
    human === undefined || typeof human === "string"
      ? human
      : text(object(human, "human_completion").text, "human_completion.text");
  return { completions, written, chosen };
}

function readCompletion(value: Json): Completion {
  const completion = object(value, "");
  const rating = optionalInteger(completion.rating, "rating");
  if (rating !== null && Math.abs(rating) > 1) reject(rating, "rating", "-1, 0, 1 or null");
  return {
    text: text(completion.text, "text"),
    rating: rating as Rating | null,
    flagged: optionalFlag(completion.flagged, "flagged"),
  };
}

/** Phase 1's solution is the path of chosen or written steps, as far as it goes. */
export function chosenPath(steps: FileStep[]): string[] {
  const path: string[] = [];
  for (const { completions, chosen, written } of steps) {
    const next = chosen === null ? written : completions[chosen]?.text;
    if (next === undefined) break;
    path.push(next);
  }
  return path;
}

interface LabelAndLayout {
  label: StepLabel;
  /** Only what differs from the default layout. */
  layout: Partial<StepLayout> | undefined;
  /** The rated completion's text differs from the solution's step. */
  reworded: boolean;
}

/** Separates the annotator's label for a step from the layout that is needed only to export it unchanged. */
export function toLabelAndLayout(step: FileStep, stepText: string | undefined, phase: 1 | 2): LabelAndLayout {
  const { completions, chosen, written } = step;
  const own = stepText === undefined ? null : phase === 1 ? chosen : findOwn(step, stepText);
  const ownCompletion = own === null ? undefined : completions[own];
  const label: StepLabel = { rating: ownCompletion?.rating ?? null };
  if (completions.length > (ownCompletion ? 1 : 0)) {
    label.alternatives = completions
      .filter((_, at) => at !== own)
      .map(({ text, rating }) => ({ text, rating }));
  }
  if (written !== undefined) label.written = written;

  let layout: LabelAndLayout["layout"];
  if (own !== defaultOwn(label, stepText)) layout = { own };
  if (chosen !== defaultChosen(label, own)) layout = { ...layout, chosen };
  if (completions.some(({ flagged }, at) => flagged !== defaultFlagged(phase, at === own))) {
    layout = { ...layout, flagged: completions.map(({ flagged }) => flagged) };
  }
  return { label, layout, reworded: ownCompletion !== undefined && ownCompletion.text !== stepText };
}

function findOwn({ completions, chosen, written }: FileStep, stepText: string): number | null {
  if (chosen !== null && completions[chosen]?.text === stepText) return chosen;
  if (completions[0]?.text === stepText) return 0;
  if (written === stepText || completions.length === 0) return null;
  return Math.max(
    0,
    completions.findIndex((completion) => completion.text === stepText),
  );
}
