import type { PresetName, Progress } from "@stepmark/core";

export type Achieved = Progress & { spotChecked: boolean; scored: boolean; guidelinesEdited: boolean };

export interface FirstStep {
  title: string;
  detail: string;
  to: `/projects/$name/${"data" | "gold" | "people" | "label" | "review" | "models" | "guidelines"}`;
  search?: { tab: string };
  action: string;
  /** It is never marked as the next thing to do. */
  skippable?: true;
  done: (achieved: Achieved) => boolean;
}

const importing = (title: string, detail: string): FirstStep => ({
  title,
  detail,
  to: "/projects/$name/data",
  action: "Import",
  done: ({ solutions }) => solutions > 0,
});
const gold = (detail: string): FirstStep => ({
  title: "Add gold",
  detail,
  to: "/projects/$name/gold",
  action: "Add gold",
  done: ({ states }) => states.gold > 0,
});
const label = (detail: string): FirstStep => ({
  title: "Label",
  detail,
  to: "/projects/$name/label",
  action: "Label",
  done: ({ annotations, imported }) => annotations > imported,
});
const exporting = (detail: string): FirstStep => ({
  title: "Export",
  detail,
  to: "/projects/$name/data",
  action: "Export",
  done: ({ exports }) => exports > 0,
});
const guidelines = (detail: string): FirstStep => ({
  title: "Adapt the guidelines",
  detail,
  to: "/projects/$name/guidelines",
  action: "Read them",
  skippable: true,
  done: ({ guidelinesEdited }) => guidelinesEdited,
});
const invite: FirstStep = {
  title: "Invite annotators",
  detail: "Each gets a link, and only has to choose a password.",
  to: "/projects/$name/people",
  action: "Invite",
  done: ({ members }) => members > 0,
};

/** The way from an empty project to an export, for each kind of work. */
export const FIRST_STEPS: Record<PresetName | "none", FirstStep[]> = {
  none: [
    importing("Import solutions", "Upload the file that you have. Its format is detected."),
    gold("Optional. Solutions with a known verdict screen new annotators and check their work."),
    invite,
    label("Try a few yourself, to see what annotators will."),
    exporting("Download every annotation, or one verdict a solution to train on."),
  ],
  maths: [
    importing("Import solutions", "Upload the file that you have. Its format is detected."),
    gold(
      "Known verdicts screen annotators and check their work. With none, run a pilot with a second reviewer.",
    ),
    invite,
    label("Rate the steps in order, and stop at the first wrong one."),
    {
      title: "Measure the error rate",
      detail: "A reviewer labels finished solutions blind. A second one decides each difference.",
      to: "/projects/$name/review",
      action: "Spot-check",
      done: ({ spotChecked }) => spotChecked,
    },
    exporting("Download one verdict a solution, as a dataset that a trainer loads."),
  ],
  reasoning: [
    importing(
      "Import the model's outputs",
      "Choose the split into thoughts. The preview shows where it cuts.",
    ),
    label("Mark what is wrong with 3 and a correction with L. Then press End, A and Enter."),
    guidelines("Optional. Add the cases that your first labels raised."),
    invite,
    {
      title: "See which errors were corrected",
      detail: "For each generator, with the share of steps that were redundant.",
      to: "/projects/$name/models",
      search: { tab: "reasoning" },
      action: "Report",
      skippable: true,
      done: () => false,
    },
    exporting("The Stepmark format and CSV carry the links and tags."),
  ],
  agent: [
    importing("Import the agent's logs", "Drop the files, the folder or the zip that your harness wrote."),
    label("Rate each turn by what the agent knew then, and judge the outcome."),
    guidelines("Optional. Add the rules that your agent must keep."),
    invite,
    {
      title: "Measure a judge",
      detail: "Optional. Run a model as a judge, or import its scores, and compare it with people.",
      to: "/projects/$name/models",
      action: "Measure",
      skippable: true,
      done: ({ scored }) => scored,
    },
    exporting("Chat messages carry a rating on each of the agent's turns."),
  ],
};
