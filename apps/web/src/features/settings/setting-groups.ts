import type { SettingKey } from "@stepmark/core";
import { PRESETS, PROTOCOL_TRAITS, type PresetName, type ProjectView } from "@stepmark/core";

type Titles = Partial<Record<SettingKey, string>>;

export interface SettingGroup {
  title: string;
  needs?: "hasRubric";
  common: Titles;
  /** These are folded away. */
  rare?: Titles;
}

const SETTING_GROUPS: SettingGroup[] = [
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

const MAIN_SETTINGS: Record<PresetName, SettingKey[]> = {
  maths: ["overlap", "screening.questions", "screening.passMark", "gold.share"],
  reasoning: ["overlap", "everyStep.tags", "bulkRating", "everyStep.links"],
  agent: ["overlap", "everyStep.issues", "everyStep.outcome", "everyStep.severity"],
};

/** The groups that apply to a project. The few settings that matter most for its preset make a group of their own. */
export function settingGroupsOf({ protocol, preset }: ProjectView): {
  main?: SettingGroup;
  rest: SettingGroup[];
} {
  const groups = SETTING_GROUPS.filter(({ needs }) => !needs || PROTOCOL_TRAITS[protocol][needs]);
  if (!preset) return { rest: groups };
  const keys: string[] = MAIN_SETTINGS[preset];
  const main = keys.flatMap((key) =>
    groups.flatMap(({ common }) => Object.entries(common).filter(([each]) => each === key)),
  );
  const others = (titles: Titles): Titles =>
    Object.fromEntries(Object.entries(titles).filter(([key]) => !keys.includes(key)));
  return {
    main: { title: `For ${PRESETS[preset].title.toLowerCase()}`, common: Object.fromEntries(main) },
    rest: groups
      .map((group) => ({ ...group, common: others(group.common) }))
      .filter(({ common }) => Object.keys(common).length > 0),
  };
}
