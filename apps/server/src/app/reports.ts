import type { Db } from "@stepmark/db";
import { goldReport } from "../quality/gold/summarise-gold.ts";
import { qualityReport } from "../quality/quality-statistics.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { judgesReport } from "../runs/judging/judge-report.ts";
import { necessityReport } from "../runs/necessity-report.ts";
import { bestOfNReport } from "../scorers/best-of-n-report.ts";
import { firstErrorReport } from "../scorers/first-error-report.ts";
import { stepReport } from "../scorers/step-report.ts";
import { loopReport } from "../scorers/summarise-loop.ts";
import { trendsReport } from "../solutions/activity/compute-trends.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { computeReport, type Report, type ReportRequest } from "../store/reports/compute-report.ts";

/** Every stored report, so that a job's thread can find one by its name. */
const REPORTS: Report<unknown, never>[] = [
  qualityReport,
  goldReport,
  trendsReport,
  loopReport,
  bestOfNReport,
  firstErrorReport,
  stepReport,
  judgesReport,
  necessityReport,
];

/** The work of a job of kind `report`. */
export async function runReportJob(
  db: Db,
  project: Project,
  { name, options }: ReportRequest,
  job: JobContext,
): Promise<void> {
  const report = REPORTS.find((each) => each.name === name);
  if (!report) throw new Error(`The report ${name} is not listed.`);
  await applyAllChanges(db, job);
  await computeReport(db, project, report, options as never, job);
}
