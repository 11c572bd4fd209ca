/** The domain's enumerations. They do not import zod, so the labelling screen can load them without it. */

export const PROTOCOLS = ["first-error", "every-step", "branching"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** 1: correct and makes progress. 0: correct, no progress. -1: anything else. */
export const RATINGS = [1, 0, -1] as const;
export type Rating = (typeof RATINGS)[number];

export const FINISH_REASONS = ["solution", "found_error", "bad_problem", "give_up"] as const;
export type FinishReason = (typeof FINISH_REASONS)[number];

/** The first error of a solution that has none. */
export const NO_ERROR = -1;

export const STEP_ROLES = ["system", "user", "assistant", "tool"] as const;
export type StepRole = (typeof STEP_ROLES)[number];

export const SEVERITIES = ["minor", "major", "critical"] as const;

export const OUTCOMES = ["correct", "incorrect", "unclear"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const ROLES = ["annotator", "reviewer", "manager", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** Each role may do all that those before it in `ROLES` may. */
export function isAtLeast(role: Role | null | undefined, needed: Role): boolean {
  return !!role && ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export const ANNOTATOR_STATUSES = ["screening", "failed", "active", "warned", "paused"] as const;
export type AnnotatorStatus = (typeof ANNOTATOR_STATUSES)[number];

/** Where a gold question is served: hidden among real work, in the exam, or as practice before it. */
export const GOLD_USES = ["gold", "screening", "practice"] as const;
export type GoldUse = (typeof GOLD_USES)[number];

/**
 * Why an annotation was made. `review` is a reviewer's decision, `spot-check` a reviewer's blind label
 * of finished work, and `model` an automatic label, which never counts as a person's.
 */
export const ANNOTATION_KINDS = ["work", ...GOLD_USES, "spot-check", "review", "model"] as const;
export type AnnotationKind = (typeof ANNOTATION_KINDS)[number];

/** `held` work waits for the admin after a pause; `discarded` work was sent to be relabelled. */
export const STANDINGS = ["counted", "held", "discarded"] as const;
export type Standing = (typeof STANDINGS)[number];

/** Where someone put a solution. One imported with its labels is in the pool, since it needs no more. */
export const PLACEMENTS = ["pool", "queue", "pilot", "gold", "withdrawn"] as const;
export type Placement = (typeof PLACEMENTS)[number];

/** How far a solution has come, given its placement and annotations. `disputed` awaits a tie-break. */
export const SOLUTION_STATES = [
  "pool",
  "queued",
  "disputed",
  "held",
  "review",
  "done",
  "gold",
  "withdrawn",
] as const;
export type SolutionState = (typeof SOLUTION_STATES)[number];

export const REVIEW_REASONS = [
  "contested",
  "bad-problem",
  "disagreement",
  "wrong-answer",
  "give-ups",
  "unsure",
  "spot-check",
  "uncertain",
] as const;
export type ReviewReason = (typeof REVIEW_REASONS)[number];

/** The `labeler` of a training record that several annotators' votes made. */
export const CONSENSUS_LABELER = "00000000-0000-4000-8000-000000000000";

/** A suspended gold is out of service until an admin checks it. */
export const GOLD_STATES = ["active", "suspended", "retired"] as const;
export type GoldState = (typeof GOLD_STATES)[number];
