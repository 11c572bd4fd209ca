import type { Db } from "@stepmark/db";
import type { Project } from "../store/projects.ts";
import { computeReport, type Report } from "../store/reports/compute-report.ts";
import { runJobHere } from "./run-job-here.ts";

/** Computes a report afresh, in the command's own process. */
export function runReport<Value, Options>(
  db: Db,
  project: Project,
  report: Report<Value, Options>,
  options?: Options,
): Promise<Value> {
  const input = { name: report.name, options };
  return runJobHere(db, { kind: "report", projectId: project.id, input }, (job) =>
    computeReport(db, project, report, options as Options, job),
  );
}
