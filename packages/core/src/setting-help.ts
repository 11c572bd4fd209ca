/** Kept out of the schema's file, so that the Settings page does not load zod, whose `eval` test violates the CSP. */
import type { SettingKey } from "./settings.ts";

/** The help text on the Settings page, on the command line and in the API's description. */
export const SETTING_HELP = {
  overlap: "Annotations wanted per solution. Under branching, paths per problem.",
  auditShare: "Share of queued solutions given one more annotation, so that agreement is always measured.",
  maxOverlap: "Annotations after which a disagreement goes to review.",
  consensus: "Whether votes count equally (majority), or by each labeler's estimated reliability (weighted).",
  confidence:
    "Under weighted, a solution gets more annotators until its leading verdict is this likely. At 0 the leader stands.",
  secondLook: 'Ask a second person when "no error" is said of a solution whose final answer is wrong.',
  maxTasksPerPerson: "Real tasks after which a person is given no more. 0 is no limit.",
  bulkRating:
    "The key A rates every unrated step up to the current one positive. Such ratings are recorded as made in bulk.",
  leaseMinutes: "Idle minutes after which an assignment may go to someone else.",
  idleMinutes: "Minutes without input after which the clock stops. People check maths on paper.",
  "screening.questions": "Questions in the exam that a new annotator takes before any real work.",
  "screening.passMark":
    "Share of the exam that must agree with gold. People who fall clearly under it on hidden gold are paused.",
  "screening.showAnswers": "Show the exam's answers and explanations to people who have finished it.",
  "screening.acceptFrom": "Projects whose exam also counts here, unless the person is paused there.",
  "gold.share": "Share of an annotator's work that is hidden gold.",
  "gold.feedbackBatch":
    "Annotators are shown their misses after each batch of this many hidden golds. 0 never shows them.",
  "agreement.solution": "Share of annotators who must name the same first error.",
  "agreement.annotator": "Agreement with peers below which an annotator is paused. 0 turns it off.",
  "agreement.project": "Agreement on wrong steps (alpha) below which a training export must be forced.",
  "require.alternatives": "The first error's alternatives must be rated before submitting.",
  "require.writtenStep":
    "A correct step must be written at the first error, unless an alternative was rated positive.",
  model: "The connected model that offers alternatives at the first error, and candidates under branching.",
  "model.candidates": "Steps asked of the model at a time. Each is one call.",
  "suggestions.scorer":
    "The scorer whose view of each step annotators see. People tend to follow it, so it is recorded.",
  "everyStep.rubric": "Dimensions on which each step is also judged.",
  "everyStep.severity": "Negative steps take a severity.",
  "everyStep.issues": "Tags that say what is wrong with a negative step.",
  "everyStep.outcome": "Annotators also judge the outcome, apart from the steps.",
  "everyStep.links":
    "A negative step is a new error or follows from an earlier one, and a positive step may correct one.",
  "everyStep.tags": "Up to six tags that any step may take, whatever its rating.",
};

/** Ready-made values for the settings that are lists. */
export const SETTING_PRESETS: Partial<Record<SettingKey, string[]>> = {
  "everyStep.rubric": ["factuality", "validity", "coherence", "utility"],
  "everyStep.tags": ["verification", "backtracking", "redundant"],
  "everyStep.issues": [
    "calculation",
    "logic",
    "misread",
    "unsupported",
    "wrong tool",
    "wrong arguments",
    "policy",
  ],
};
