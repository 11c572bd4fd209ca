import { getProject } from "../store/projects.ts";
import type { FreshReport } from "../store/reports/fresh-report.ts";
import type { Place } from "./command.ts";
import { runJobHere } from "./run-job-here.ts";

/** Works a report out afresh, where the project is. */
export function runReport<Value>(
  { db, server }: Place,
  name: string,
  report: FreshReport<Value>,
  options: Record<string, unknown> = {},
): Promise<Value> {
  const input = { report: report.name, options };
  if (server) return server.runJob("POST /projects/{name}/reports", { name }, input);
  const project = getProject(db, name);
  return runJobHere(db, { kind: "report", projectId: project.id, input }, (job) =>
    report.run(db, project, options, job),
  );
}
