import {
  checkLabels,
  type FinishReason,
  type Labels,
  type Rules,
  type Step,
  type StepLabel,
  takesRating,
} from "@stepmark/core";
import { alternativesOf, type Cursor, endOf, type Setup, UNRATED, type Work } from "./cursor.ts";
import { linksOf } from "./link-choices.ts";

/** The labels to submit, without anything that the ratings or the project's rules do not allow. */
export function labelsOf(setup: Setup, work: Work, declined?: FinishReason): Labels {
  const end = endOf(setup, work.steps);
  const steps = setup.steps.map((step, index) => {
    const kept = tidy(work.steps[index] ?? UNRATED, step, index < end && takesRating(step), setup.rules);
    return setup.rules.links && kept.rating !== null ? { ...kept, ...linksOf(work.steps, index) } : kept;
  });
  const lastTouched = steps.findLastIndex((label) => label.rating !== null || label.unsure || label.comment);
  const found = steps.some((label) => label.rating === -1);
  return {
    steps: steps.slice(0, Math.max(lastTouched + 1, declined ? 0 : end)),
    finishReason: declined ?? (found ? "found_error" : "solution"),
    ...(setup.rules.outcome && work.outcome && { outcome: work.outcome }),
  };
}

function tidy(label: StepLabel, step: Step, open: boolean, rules: Rules): StepLabel {
  const kept: StepLabel = { rating: open ? label.rating : null };
  if (label.unsure) kept.unsure = true;
  if (label.comment?.trim()) kept.comment = label.comment.trim();
  if (kept.rating === null) return kept;
  if (label.bulk && kept.rating === 1) kept.bulk = true;
  if (rules.tags.length) kept.tags = rules.tags.filter((name) => label.tags?.includes(name));
  const rubric = Object.entries(label.rubric ?? {}).filter(([name]) => rules.rubric.includes(name));
  if (rubric.length) kept.rubric = Object.fromEntries(rubric);
  if (kept.rating !== -1) return kept;
  const alternatives = alternativesOf(step).flatMap(
    (text) => label.alternatives?.find((each) => each.text === text && each.rating !== null) ?? [],
  );
  const issues = rules.issues.filter((name) => label.issues?.includes(name));
  if (alternatives.length) kept.alternatives = alternatives;
  if (label.written?.trim()) kept.written = label.written.trim();
  if (rules.severity && label.severity) kept.severity = label.severity;
  if (issues.length) kept.issues = issues;
  return kept;
}

export interface Missing {
  rule: string;
  message: string;
  /** Where to fix it. */
  cursor: Cursor;
}

/** The first thing that stands in the way of submitting, or null. */
export function missingFrom(setup: Setup, work: Work): Missing | null {
  const broken = checkLabels(labelsOf(setup, work), setup.steps, setup.rules);
  if (!broken) return null;
  const step = broken.step ?? setup.steps.length;
  const rated = work.steps[step]?.alternatives?.flatMap(({ text, rating }) => (rating === null ? [] : text));
  const parts: Record<string, Cursor["part"]> = {
    "outcome-missing": "outcome",
    "severity-missing": "severity",
    "alternatives-unrated": alternativesOf(setup.steps[step]).findIndex((text) => !rated?.includes(text)),
  };
  return { rule: broken.rule, message: broken.message, cursor: { step, part: parts[broken.rule] ?? "step" } };
}
