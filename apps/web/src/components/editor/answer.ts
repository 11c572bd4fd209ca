import {
  NO_ERROR,
  OUTCOMES,
  RATINGS,
  type Rating,
  type Rules,
  SEVERITIES,
  type StepLabel,
  takesRating,
} from "@stepmark/core";
import { alternativesOf, type Cursor, endOf, type Part, type Setup, UNRATED, type Work } from "./cursor.ts";
import { likeliestOrigin, linkChoices } from "./link-choices.ts";
import { RATING_NAMES } from "./rating-names.ts";

/** The choices that the keys 1, 2, 3… select at a cursor position. A link's depend on the labels. */
export function choicesAt(part: Exclude<Part, "link">, rules: Rules): readonly string[] {
  if (part === "rubric") return rules.rubric;
  if (part === "issues") return rules.issues;
  if (part === "severity") return SEVERITIES;
  if (part === "outcome") return OUTCOMES;
  return RATINGS.map((rating) => RATING_NAMES[rating].toLowerCase());
}

/** Whether this part is multiple choice, in which case choosing does not move the cursor. */
export function takesSeveral(part: Part): boolean {
  return part === "rubric" || part === "issues";
}

export function letterOf(alternative: number): string {
  return alternative < 26 ? String.fromCharCode(97 + alternative) : String(alternative + 1);
}

export function describeStop({ step, part }: Cursor): string {
  if (part === "outcome") return "Outcome";
  if (part === "step") return `Step ${step + 1}`;
  if (typeof part === "number") return `Alternative ${letterOf(part)} to step ${step + 1}`;
  return `Step ${step + 1} ${part}`;
}

export function withLabel(work: Work, step: number, change: Partial<StepLabel>): Work {
  return { ...work, steps: work.steps.with(step, { ...(work.steps[step] ?? UNRATED), ...change }) };
}

/** Applies a choice at the cursor, and describes it in words. Null if there is no such choice. */
export function answer(setup: Setup, work: Work, choice: number): { work: Work; words: string } | null {
  const { rules } = setup;
  const { step, part } = work.cursor;
  if (part === "link") return answerLink(work, step, choice);
  const name = choicesAt(part, rules)[choice];
  if (name === undefined) return null;
  if (part === "outcome") return { work: { ...work, outcome: OUTCOMES[choice] }, words: name };
  const served = setup.steps[step];
  if (!served || !takesRating(served) || step >= endOf(setup, work.steps)) return null;

  const label = work.steps[step] ?? UNRATED;
  const changed = (change: Partial<StepLabel>, words = name): { work: Work; words: string } => ({
    work: withLabel(work, step, change),
    words,
  });
  if (part === "severity") return changed({ severity: SEVERITIES[choice] });
  if (part === "rubric") {
    const met = label.rubric?.[name] === false;
    return changed(
      { rubric: { ...allMet(rules), ...label.rubric, [name]: met } },
      `${met ? "meets" : "fails"} ${name}`,
    );
  }
  if (part === "issues") {
    const others = label.issues?.filter((issue) => issue !== name) ?? [];
    const had = label.issues?.includes(name);
    return changed({ issues: had ? others : [...others, name] }, had ? `${name} removed` : name);
  }
  const rating = RATINGS[choice] ?? null;
  if (part !== "step") {
    const text = alternativesOf(served)[part] ?? "";
    const others = label.alternatives?.filter((each) => each.text !== text) ?? [];
    return changed({ alternatives: [...others, { text, rating }] });
  }
  return {
    work: { ...work, steps: work.steps.with(step, rated(rules, work.steps, step, rating)) },
    words: name,
  };
}

/** A step's label once it is given a rating of its own, with what that rating presets. */
export function rated(
  rules: Rules,
  labels: readonly StepLabel[],
  step: number,
  rating: Rating | null,
): StepLabel {
  const { bulk: _, ...before } = labels[step] ?? UNRATED;
  const label = { ...before, rating };
  if (rules.links && rating === -1) label.followsFrom ??= likeliestOrigin(labels, step);
  if (rules.rubric.length === 0) return label;
  // A step that becomes positive meets the whole rubric until the annotator says otherwise.
  const kept = rating === 1 && before.rating !== 1 ? {} : before.rubric;
  return { ...label, rubric: { ...allMet(rules), ...kept } };
}

function allMet({ rubric }: Rules): Record<string, boolean> {
  return Object.fromEntries(rubric.map((dimension) => [dimension, true]));
}

export function describeLink(rating: Rating | null, target: number): string {
  if (rating === -1) return target === NO_ERROR ? "new error" : `follows from step ${target + 1}`;
  return target === NO_ERROR ? "corrects nothing" : `corrects step ${target + 1}`;
}

function answerLink(work: Work, step: number, choice: number): { work: Work; words: string } | null {
  const target = linkChoices(work.steps, step)[choice];
  if (target === undefined) return null;
  const { rating } = work.steps[step] ?? UNRATED;
  const link =
    rating === -1 ? { followsFrom: target } : { corrects: target === NO_ERROR ? undefined : target };
  return { work: withLabel(work, step, link), words: describeLink(rating, target) };
}
