import { type Db, reports } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import type { Services } from "../../http/handlers.ts";
import { STEPMARK } from "../audit-log.ts";
import type { Project } from "../projects.ts";
import {
  currentStamp,
  keyOf,
  type ReportName,
  type ReportOptions,
  type ReportRequest,
  type ReportValue,
} from "./compute-report.ts";

export interface StoredReport<Value> {
  /** Null until it has been worked out for the first time. */
  value: Value | null;
  computedAt: number | null;
  /** The project has changed since. Ask again for newer figures. */
  refreshing: boolean;
}

/** A page left open on a busy project keeps a core at work for at most this share of the time. */
const DUTY_SHARE = 0.2;
/** Each has a thread and its memory. Another starts when it is next asked for and one of these has ended. */
const MOST_AT_ONCE = 2;

export function findReport(
  db: Db,
  project: Project,
  request: ReportRequest,
): typeof reports.$inferSelect | undefined {
  return db
    .select()
    .from(reports)
    .where(and(eq(reports.projectId, project.id), eq(reports.name, keyOf(request))))
    .get();
}

/** The newest result of a report, at once. If it is out of date, a job starts on a newer one. */
export function storedReport<Name extends ReportName>(
  { db, jobs }: Services,
  project: Project,
  name: Name,
  options?: ReportOptions<Name>,
): StoredReport<ReportValue<Name>> {
  const request = { name, options };
  const stored = findReport(db, project, request);
  const refreshing = stored?.stamp !== currentStamp(db);
  const rested = !stored || Date.now() - stored.computedAt >= stored.tookMs / DUTY_SHARE;
  const running = jobs.isRunning(
    "report",
    (job) => job.projectId === project.id && keyOf(job.input as ReportRequest) === keyOf(request),
  );
  if (refreshing && rested && !running && jobs.countRunning("report") < MOST_AT_ONCE)
    jobs.start({ kind: "report", projectId: project.id, actor: STEPMARK, input: request });
  return {
    value: (stored?.value ?? null) as ReportValue<Name> | null,
    computedAt: stored?.computedAt ?? null,
    refreshing,
  };
}
