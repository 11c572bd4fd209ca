import { formatCoefficient, formatStatistic, UserError } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import type { JobContext } from "../jobs/run-job.ts";
import type { Project } from "../projects/find-project.ts";
import { measureAgreement } from "../quality/quality-statistics.ts";

/** Refuses a training export while agreement is under the project's threshold. Returns any warnings. */
export function checkAgreement(db: Db, project: Project, force: boolean, job: JobContext): string[] {
  const threshold = project.settings["agreement.project"];
  const alpha = measureAgreement(db, project, {
    report: (_, activity) => job.report(0, activity),
  }).alphaNegative;
  const figure = `Agreement on wrong steps (Krippendorff's alpha, negative against the rest) is ${formatStatistic(alpha, formatCoefficient, "step")}`;
  if (alpha.value === null) return [`${figure} Nothing shows that these labels are reliable.`];
  if (alpha.value >= threshold) return [];
  const low = `${figure}, under the ${threshold} that agreement.project asks for.`;
  if (force) return [`${low} The export was forced.`];
  throw new UserError(
    "low-agreement",
    `${low}\nFind the cause on the Quality page, or export anyway (--force).`,
    409,
  );
}
