import { formatCoefficient, formatPercent, formatStatistic, judgeAgreement, UserError } from "@stepmark/core";
import type { AgreementReport } from "@stepmark/quality";
import type { Project } from "../store/projects.ts";

const REMEDIES = [
  "Reviewing cannot lift this, since it measures the annotators' own labels.",
  "Find the cause on the Quality page. Then pause an annotator who differs from the rest, or clarify the guidelines and relabel the disagreements.",
  "To accept these labels as they are, lower agreement.project in Settings, or export anyway (--force; in the API, force).",
];

/** Refuses a training export where agreement is shown to be under the project's threshold. Returns any warnings. */
export function checkAgreement(project: Project, agreement: AgreementReport, force: boolean): string[] {
  const threshold = project.settings["agreement.project"];
  const figure = `Agreement on wrong steps (Krippendorff's alpha, negative against the rest) is ${formatStatistic(agreement.alphaNegative, formatCoefficient, "step")}`;
  const low = `${figure}, under the ${threshold} that the project asks for.`;
  switch (judgeAgreement(agreement, threshold)) {
    case "meets":
      return [];
    case "undefined":
      return [`${figure} Nothing shows that these labels are reliable.`];
    case "few-solutions":
      return [`${low} Too few solutions were labelled twice to tell whether these labels are reliable.`];
    case "few-negatives":
      return [
        `${low} Too few steps are negative for alpha to tell whether these labels are reliable. People named the same first error in ${formatStatistic(agreement.firstError, formatPercent, "solution")}.`,
      ];
    case "low":
      if (force) return [`${low} The export was forced.`];
      throw new UserError("low-agreement", `${low}\n${REMEDIES.join(" ")}`, 409);
  }
}
