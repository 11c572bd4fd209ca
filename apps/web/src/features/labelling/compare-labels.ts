import {
  capitalised,
  type Draft,
  describeFirstError,
  describeLinksAndTags,
  firstErrorOf,
  type Labels,
  type StepLabel,
} from "@stepmark/core";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";

export interface Difference {
  place: string;
  saved: string;
  mine: string;
}

/** Wherever two sets of labels for one task differ, in words. */
export function compareLabels(saved: Labels, mine: Labels): Difference[] {
  const verdict = { place: "Verdict", saved: describeVerdict(saved), mine: describeVerdict(mine) };
  return [verdict, ...sideBySide(saved.steps, mine.steps)].filter(differs);
}

export function compareDrafts(saved: Draft, mine: Pick<Draft, "steps" | "outcome">): Difference[] {
  const outcome = {
    place: "Outcome",
    saved: saved.outcome ?? "Not given",
    mine: mine.outcome ?? "Not given",
  };
  return [...sideBySide(saved.steps, mine.steps), outcome].filter(differs);
}

const differs = ({ saved, mine }: Difference): boolean => saved !== mine;

function sideBySide(saved: StepLabel[], mine: StepLabel[]): Difference[] {
  return Array.from({ length: Math.max(saved.length, mine.length) }, (_, index) => ({
    place: `Step ${index + 1}`,
    saved: describeStep(saved[index]),
    mine: describeStep(mine[index]),
  }));
}

function describeVerdict(labels: Labels): string {
  const { finishReason, reason, outcome } = labels;
  const declined = finishReason === "give_up" ? "gave up" : finishReason === "bad_problem" && "bad problem";
  const verdict = capitalised(declined || describeFirstError(firstErrorOf(labels)));
  return [verdict, reason && `“${reason}”`, outcome && `outcome ${outcome}`].filter(Boolean).join("; ");
}

function describeStep(label: StepLabel = { rating: null }): string {
  const { rating, unsure, severity, issues = [], rubric = {}, alternatives = [], comment, written } = label;
  const ratings = alternatives.flatMap((each) =>
    each.rating === null ? [] : RATING_NAMES[each.rating].toLowerCase(),
  );
  const parts = [
    rating === null ? "Not rated" : RATING_NAMES[rating],
    unsure && "unsure",
    severity,
    ...issues,
    ...describeLinksAndTags(label),
    label.bulk && "rated in bulk",
    ...Object.entries(rubric).map(([dimension, met]) => !met && `fails on ${dimension}`),
    ratings.length > 0 && `alternatives ${ratings.join(", ")}`,
    comment && `comment “${comment}”`,
    written && `written step “${written}”`,
  ];
  return parts.filter(Boolean).join("; ");
}
