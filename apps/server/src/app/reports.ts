import { bestOfNOptionsSchema, firstErrorOptionsSchema, stepOptionsSchema, UserError } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { freshQuality } from "../quality/fresh-quality.ts";
import { goldReport } from "../quality/gold/summarise-gold.ts";
import { qualityReport } from "../quality/quality-statistics.ts";
import { reasoningReport } from "../quality/reasoning-report.ts";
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
import { afresh, type FreshReport, type FreshReportRequest } from "../store/reports/fresh-report.ts";

/** Every stored report, so that a job's thread can find one by its name. */
const REPORTS: Report<unknown, never>[] = [
  qualityReport,
  reasoningReport,
  goldReport,
  trendsReport,
  loopReport,
  bestOfNReport,
  firstErrorReport,
  stepReport,
  judgesReport,
  necessityReport,
];

/** Every report that a command can ask a server for. */
const FRESH_REPORTS: FreshReport[] = [
  freshQuality,
  afresh(reasoningReport),
  afresh(judgesReport),
  afresh(necessityReport),
  afresh(bestOfNReport, bestOfNOptionsSchema),
  afresh(firstErrorReport, firstErrorOptionsSchema),
  afresh(stepReport, stepOptionsSchema),
];

function getFreshReport(name: string): FreshReport {
  const report = FRESH_REPORTS.find((each) => each.name === name);
  if (report) return report;
  const names = FRESH_REPORTS.map((each) => each.name).join(", ");
  throw new UserError("not-found", `There is no report called "${name}". Choose one of: ${names}.`, 404);
}

/** The work of a job of kind `report`. */
export async function runReportJob(
  db: Db,
  project: Project,
  request: ReportRequest | FreshReportRequest,
  job: JobContext,
): Promise<unknown> {
  await applyAllChanges(db, job);
  if ("report" in request) return getFreshReport(request.report).run(db, project, request.options, job);
  const { name, options } = request;
  const report = REPORTS.find((each) => each.name === name);
  if (!report) throw new Error(`The report ${name} is not listed.`);
  await computeReport(db, project, report, options as never, job);
  return undefined;
}
