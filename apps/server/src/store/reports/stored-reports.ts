import { type Db, reports } from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";
import { STEPMARK } from "../audit-log.ts";
import type { Project } from "../projects.ts";
import type { Services } from "../services.ts";
import { projectStamp, type Report, type ReportRequest, reportKey } from "./compute-report.ts";

export interface StoredReport<Value> {
  /** Null until it has been worked out for the first time. */
  value: Value | null;
  computedAt: number | null;
  /** The project has changed since. Ask again for newer figures. */
  refreshing: boolean;
}

/** A page left open on a busy project keeps a core at work for at most this share of the time. */
const MAX_BUSY_SHARE = 0.2;
/** Each has a thread and its memory. Another starts when it is next asked for and one of these has ended. */
const MOST_AT_ONCE = 2;

/** The newest result of a report, at once. If it is out of date, a job starts on a newer one. */
export function storedReport<Value, Options>(
  { db, jobs }: Services,
  project: Project,
  { name }: Report<Value, Options>,
  options?: Options,
): StoredReport<Value> {
  const request: ReportRequest = { name, options };
  const key = reportKey(request);
  const { stamp, value, computedAt, tookMs } = reports;
  const stored = db
    .select({ stamp, value, computedAt, tookMs })
    .from(reports)
    .where(and(eq(reports.projectId, project.id), eq(reports.name, key)))
    .get();
  const refreshing = stored?.stamp !== projectStamp(db, project.id);
  // The age is negative if the clock has been set back.
  const due = !stored || Math.abs(Date.now() - stored.computedAt) >= stored.tookMs / MAX_BUSY_SHARE;
  const running = jobs.isRunning(
    "report",
    (job) => job.projectId === project.id && reportKey(job.input as ReportRequest) === key,
  );
  if (refreshing && due && !running && jobs.countRunning("report") < MOST_AT_ONCE)
    jobs.start({ kind: "report", projectId: project.id, actor: STEPMARK, input: request });
  return {
    value: (stored?.value ?? null) as Value | null,
    computedAt: stored?.computedAt ?? null,
    refreshing,
  };
}

/** A page of one of a stored report's lists. It is empty if the report has not been computed. */
export function readReportList<Item extends unknown[]>(
  db: Db,
  project: Project,
  request: ReportRequest,
  list: string,
  { offset, limit }: { offset: number; limit: number },
): Item[] {
  return db
    .values<
      [string]
    >(sql`select item.value from ${reports}, json_each(${reports.lists}, ${`$.${JSON.stringify(list)}`}) item
      where ${reports.projectId} = ${project.id} and ${reports.name} = ${reportKey(request)}
      limit ${limit} offset ${offset}`)
    .map(([item]) => JSON.parse(item));
}
