import { auditLog, type Db, reports, withSnapshot, write } from "@stepmark/db";
import { max, sql } from "drizzle-orm";
import { summariseGold } from "../../quality/gold/summarise-gold.ts";
import { computeQualityStatistics } from "../../quality/quality-statistics.ts";
import { applyAllChanges } from "../../queue/apply-changes.ts";
import { runReports } from "../../runs/reports.ts";
import { scorerReports } from "../../scorers/reports.ts";
import { activityReports } from "../../solutions/activity/reports.ts";
import type { JobContext } from "../jobs/run-job.ts";
import type { Project } from "../projects.ts";
import { pruneReports } from "./prune-reports.ts";
import { storeLists } from "./report-lists.ts";

/**
 * The reports whose cost grows with the project. Each is a function of a snapshot and its own options.
 * What it gives as `lists` is stored apart from the rest, and read with `readList`.
 */
const REPORTS = {
  quality: (db: Db, project: Project, job: JobContext) => computeQualityStatistics(db, project, job),
  gold: (db: Db, project: Project) => summariseGold(db, project),
  ...activityReports,
  ...scorerReports,
  ...runReports,
} satisfies Record<string, (db: Db, project: Project, job: JobContext, options: never) => unknown>;

type Lists = { lists: Record<string, unknown[]> };
type WithoutLists<Value> = Value extends Lists ? Omit<Value, "lists"> : Value;

export type ReportName = keyof typeof REPORTS;
export type ReportValue<Name extends ReportName> = WithoutLists<Awaited<ReturnType<(typeof REPORTS)[Name]>>>;
export type ReportOptions<Name extends ReportName> =
  Parameters<(typeof REPORTS)[Name]> extends [Db, Project, JobContext, infer Options] ? Options : undefined;

export interface ReportRequest {
  name: ReportName;
  options?: unknown;
}

export function keyOf({ name, options }: ReportRequest): string {
  return options === undefined ? name : `${name} ${JSON.stringify(options)}`;
}

/** Changes with every submission and every logged decision, which between them cover all that reports read. */
export function currentStamp(db: Db): string {
  const row = db
    .select({ logged: max(auditLog.id), submitted: sql<number>`(select max(rowid) from revisions)` })
    .from(auditLog)
    .get();
  return `${row?.logged}:${row?.submitted}`;
}

/** Works a report out and stores it. */
export async function computeReport(
  db: Db,
  project: Project,
  request: ReportRequest,
  job: JobContext,
): Promise<void> {
  const startedAt = Date.now();
  await applyAllChanges(db, job);
  const compute = REPORTS[request.name] as (
    db: Db,
    project: Project,
    job: JobContext,
    options: unknown,
  ) => Partial<Lists>;
  const { stamp, value } = await withSnapshot(db, async (snapshot) => ({
    stamp: currentStamp(snapshot),
    value: await compute(snapshot, project, job, request.options),
  }));
  const result = {
    stamp,
    value: value.lists ? { ...value, lists: undefined } : value,
    computedAt: startedAt,
    tookMs: Date.now() - startedAt,
  };
  const [projectId, name] = [project.id, keyOf(request)];
  write(db, () => {
    db.insert(reports)
      .values({ projectId, name, ...result })
      .onConflictDoUpdate({ target: [reports.projectId, reports.name], set: result })
      .run();
    storeLists(db, { projectId, report: name }, value.lists ?? {});
    pruneReports(db, { projectId, report: name });
  });
}
