/** What the vocabulary's values are called on screen. */
import type { AnnotatorStatus, GoldUse, Protocol, ReviewReason, SolutionState } from "@stepmark/core";
import type { Tone } from "../components/badge.tsx";

export const PROTOCOL_NAMES: Record<Protocol, string> = {
  "first-error": "First error: stop at the first wrong step",
  "every-step": "Every step: rate them all, for traces and rubrics",
  branching: "Branching: build a solution from a model's candidate steps",
};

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
};
