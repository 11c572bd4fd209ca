import type { Db } from "@stepmark/db";
import type { Project } from "../store/projects.ts";
import {
  computeReport,
  type ReportName,
  type ReportOptions,
  type ReportValue,
} from "../store/reports/compute-report.ts";
import { findReport } from "../store/reports/stored-reports.ts";
import { runHere } from "./run-job-here.ts";

/** A fresh report, for a command. */
export async function reportHere<Name extends ReportName>(
  db: Db,
  project: Project,
  name: Name,
  options?: ReportOptions<Name>,
): Promise<ReportValue<Name>> {
  const request = { name, options };
  await runHere(db, { kind: "report", projectId: project.id, input: request }, (job) =>
    computeReport(db, project, request, job),
  );
  return findReport(db, project, request)?.value as ReportValue<Name>;
}
