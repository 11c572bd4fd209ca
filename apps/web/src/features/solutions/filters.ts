import {
  type AnnotationKind,
  capitalised,
  describeFirstError,
  type FinishReason,
  plural,
  type Rating,
  type SolutionFilter,
  type SolutionState,
} from "@stepmark/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";
import { STATES } from "../../lib/names.ts";
import { formatMoment } from "../../lib/time.ts";

export const FINISH_NAMES: Record<FinishReason, string> = {
  solution: "No error",
  found_error: "Found an error",
  give_up: "Gave up",
  bad_problem: "Bad problem",
};

export const KIND_NAMES: Record<AnnotationKind, string> = {
  work: "Real work",
  gold: "Hidden gold",
  screening: "Screening",
  practice: "Practice",
  "spot-check": "Spot check",
  review: "Review",
  model: "Model-labelled",
};

/** The filters as they are in the URL. The server validates them. */
export type Filters = Partial<Record<keyof SolutionFilter, string>>;

/** Each filter in words. */
export const DESCRIBE: Record<keyof SolutionFilter, (value: string) => string> = {
  q: (phrase) => `Holds “${phrase}”`,
  ids: (ids) => plural(ids.split(",").length, "chosen solution"),
  exceptIds: (ids) => `Without ${plural(ids.split(",").length, "solution")}`,
  attemptsAt: (id) => `Same problem as solution ${id}`,
  state: (state) => STATES[state as SolutionState]?.title ?? state,
  generation: (number) => `Generation ${number}`,
  disagreed: (yes) => (yes === "false" ? "No disagreement" : "Annotators disagreed"),
  leased: (yes) => (yes === "false" ? "In nobody's hands" : "In someone's hands"),
  firstError: (step) => `Verdict: ${describeFirstError(Number(step))}`,
  firstErrorFrom: (step) => `Verdict: ${describeFirstError(Number(step))} or later`,
  doneFrom: (at) => `Finished from ${formatMoment(Number(at) || 0)}`,
  doneBefore: (at) => `Finished before ${formatMoment(Number(at) || 0)}`,
  meta: (pair) => pair,
  annotator: (name) => `Labelled by ${name}`,
  kind: (kind) => KIND_NAMES[kind as AnnotationKind] ?? kind,
  finishReason: (reason) => FINISH_NAMES[reason as FinishReason] ?? reason,
  standing: (standing) => `${capitalised(standing)} annotations`,
  unchecked: (yes) => (yes === "false" ? "Checked by gold" : "Not checked by gold"),
  tooFast: (fast) => (fast === "true" ? "Submitted very fast" : "Not submitted very fast"),
  asOnQuality: (yes) => (yes === "false" ? "With exams" : "Without exams and practice"),
  rating: (rating) => `A step rated ${RATING_NAMES[Number(rating) as Rating]?.toLowerCase() ?? rating}`,
};

// The router reads and writes a value as JSON where it can, so "16" would be put in quotes.
function fromAddress(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function toAddress(value: string): string | number | boolean {
  if (value === "true" || value === "false") return value === "true";
  return /^(0|-?[1-9]\d{0,14})$/.test(value) ? Number(value) : value;
}

/** The filters in the URL, and a function to change some. An empty value removes a filter. */
export function useFilters(): [Filters, (changes: Filters) => void] {
  const search = useSearch({ strict: false });
  const navigate = useNavigate();
  const filters: Filters = Object.fromEntries(
    Object.keys(DESCRIBE).flatMap((key) =>
      search[key] === undefined || search[key] === "" ? [] : [[key, fromAddress(search[key])]],
    ),
  );
  const change = (changes: Filters): void => {
    const kept = Object.entries({ ...filters, ...changes }).filter(([, value]) => value !== "");
    void navigate({
      to: ".",
      search: Object.fromEntries(kept.map(([key, value]) => [key, toAddress(value)])),
    });
  };
  return [filters, change];
}
