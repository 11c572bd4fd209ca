/** What the vocabulary's values are called on screen. */
import {
  type AnnotatorStatus,
  capitalised,
  describeAccepted,
  describeFirstError,
  type GoldUse,
  type LabellingInfo,
  type ReviewReason,
  type SolutionState,
} from "@stepmark/core";
import type { Tone } from "../components/badge.tsx";

export const STATES: Record<SolutionState, { title: string; tone: Tone }> = {
  done: { title: "Done", tone: "good" },
  review: { title: "In review", tone: "warn" },
  disputed: { title: "Disputed", tone: "warn" },
  held: { title: "Held", tone: "bad" },
  queued: { title: "Queued", tone: "info" },
  pool: { title: "In the pool", tone: "plain" },
  gold: { title: "Gold", tone: "plain" },
  withdrawn: { title: "Withdrawn", tone: "plain" },
};

export const STATUS_TONES: Record<AnnotatorStatus, Tone> = {
  active: "good",
  warned: "warn",
  paused: "bad",
  failed: "bad",
  screening: "info",
};

export const GOLD_USE_NAMES: Record<GoldUse, string> = {
  gold: "Hidden gold",
  screening: "Screening",
  practice: "Practice",
};

export const REVIEW_REASON_NAMES: Record<ReviewReason, string> = {
  contested: "Contested",
  "bad-problem": "Bad problem reported",
  disagreement: "Annotators disagree",
  "wrong-answer": "No error found, but the answer is wrong",
  "give-ups": "Given up",
  unsure: "Flagged unsure",
  "spot-check": "A spot check differs",
  uncertain: "The verdict is not sure enough",
};

export function describeExam({ agreed, questions, needed }: NonNullable<LabellingInfo["exam"]>): string {
  return `You agreed with gold on ${agreed} of ${questions}; ${needed} ${needed === 1 ? "was" : "were"} needed.`;
}

/** A first error, or a gold's accepted ones, for a table cell. Undefined shows as a dash. */
export function verdictName(verdict: number | null | readonly number[] | undefined): string {
  if (verdict === undefined) return "–";
  const isOne = typeof verdict === "number" || verdict === null;
  return capitalised(isOne ? describeFirstError(verdict) : describeAccepted(verdict));
}
