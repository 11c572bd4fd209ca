import { type Db, projects, reports, withSnapshot, write } from "@stepmark/db";
import { sql } from "drizzle-orm";
import type { JobContext } from "../jobs/run-job.ts";
import type { Project } from "../projects.ts";
import { pruneReports } from "./prune-reports.ts";

/**
 * A report whose cost grows with the project, so a job computes it and pages read the stored result.
 * A feature defines one, and `app/reports.ts` lists it for the job's thread.
 */
export interface Report<Value = unknown, Options = undefined> {
  name: string;
  /** Long lists go under the result's key `lists`. They are stored apart, and read with `readReportList`. */
  compute(snapshot: Db, project: Project, job: JobContext, options: Options): Value;
}

export function defineReport<Value, Options = undefined>(
  name: string,
  compute: Report<Value, Options>["compute"],
): Report<Value, Options> {
  return { name, compute };
}

/** The input of a job of kind `report`. */
export interface ReportRequest {
  name: string;
  options?: unknown;
}

/** Each choice of options is stored as a report of its own. */
export function reportKey({ name, options }: ReportRequest): string {
  return options === undefined ? name : `${name} ${JSON.stringify(options)}`;
}

/**
 * Changes whenever something that the project's reports read does: a logged decision, an annotation, a correction,
 * or an account, which is logged for the whole installation.
 */
export function projectStamp(db: Db, projectId: number): string {
  return db
    .values<unknown[]>(sql`select
      (select max(id) from audit_log where project_id = ${projectId}),
      (select max(id) from audit_log where project_id is null and topic = 'people'),
      (select max(id) from annotations where project_id = ${projectId}),
      (select ${projects.correctionCount} from ${projects} where id = ${projectId})`)
    .join();
}

/** Computes a report from a snapshot, stores it and returns it. */
export async function computeReport<Value, Options>(
  db: Db,
  project: Project,
  report: Report<Value, Options>,
  options: Options,
  job: JobContext,
): Promise<Value> {
  const [computedAt, started] = [Date.now(), performance.now()];
  const { stamp, computed } = await withSnapshot(db, (snapshot) => ({
    stamp: projectStamp(snapshot, project.id),
    computed: report.compute(snapshot, project, job, options),
  }));
  const { lists = null } = computed as { lists?: Record<string, unknown[]> };
  const value = lists ? { ...computed, lists: undefined } : computed;
  const row = { stamp, value, lists, computedAt, tookMs: Math.round(performance.now() - started) };
  const key = reportKey({ name: report.name, options });
  write(db, () => {
    db.insert(reports)
      .values({ projectId: project.id, name: key, ...row })
      .onConflictDoUpdate({ target: [reports.projectId, reports.name], set: row })
      .run();
    pruneReports(db, project.id, key);
  });
  return computed;
}
