import { formatCoefficient, formatStatistic, UserError } from "@stepmark/core";
import type { AgreementReport } from "@stepmark/quality";
import type { Project } from "../store/projects.ts";

/** Refuses a training export while agreement is under the project's threshold. Returns any warnings. */
export function checkAgreement(
  project: Project,
  { alphaNegative: alpha }: AgreementReport,
  force: boolean,
): string[] {
  const threshold = project.settings["agreement.project"];
  const figure = `Agreement on wrong steps (Krippendorff's alpha, negative against the rest) is ${formatStatistic(alpha, formatCoefficient, "step")}`;
  if (alpha.value === null) return [`${figure} Nothing shows that these labels are reliable.`];
  if (alpha.value >= threshold) return [];
  const low = `${figure}, under the ${threshold} that the project asks for.`;
  if (force) return [`${low} The export was forced.`];
  throw new UserError(
    "low-agreement",
    `${low}\nFind the cause on the Quality page, or export anyway (--force; in the API, force).`,
    409,
  );
}
