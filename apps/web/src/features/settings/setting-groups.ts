import type { SettingKey } from "@stepmark/core";

type Titles = Partial<Record<SettingKey, string>>;

/** The settings as the page arranges them. The `rare` ones are folded away. */
export const SETTING_GROUPS: { title: string; needs?: "hasRubric"; common: Titles; rare?: Titles }[] = [
  {
    title: "Queue",
    common: { overlap: "Overlap", auditShare: "Audit share", maxTasksPerPerson: "Most tasks a person" },
    rare: { leaseMinutes: "Lease, in minutes", idleMinutes: "Idle time, in minutes" },
  },
  {
    title: "Screening and gold",
    common: {
      "screening.questions": "Exam length",
      "screening.passMark": "Pass mark",
      "gold.share": "Hidden gold",
      "screening.showAnswers": "Release the exam's answers",
    },
    rare: { "gold.feedbackBatch": "Feedback batch", "screening.acceptFrom": "Accept a pass from" },
  },
  {
    title: "Agreement",
    common: {
      "agreement.project": "Project threshold",
      maxOverlap: "Most annotations a solution",
      consensus: "Consensus",
      confidence: "Confidence wanted",
    },
    rare: {
      "agreement.solution": "Solution threshold",
      "agreement.annotator": "Annotator threshold",
      secondLook: "Second look",
    },
  },
  { title: "Long solutions", common: { bulkRating: "Allow rating in bulk" } },
  {
    title: "Every step",
    needs: "hasRubric",
    common: {
      "everyStep.rubric": "Rubric",
      "everyStep.issues": "Issue tags",
      "everyStep.severity": "Ask for a severity",
      "everyStep.outcome": "Ask for a verdict on the outcome",
      "everyStep.links": "Link errors and corrections",
      "everyStep.tags": "Step tags",
    },
  },
  {
    title: "Help from a model",
    common: {
      model: "Model",
      "model.candidates": "Steps offered",
      "suggestions.scorer": "Show suggestions from",
    },
  },
  {
    title: "At the first error",
    common: {
      "require.alternatives": "Require ratings of the alternatives",
      "require.writtenStep": "Require a written step",
    },
  },
];
