import type { Db } from "@stepmark/db";
import type { z } from "zod";
import { validate } from "../../validate.ts";
import type { JobContext } from "../jobs/run-job.ts";
import type { Project } from "../projects.ts";
import { computeReport, type Report } from "./compute-report.ts";

/**
 * What a command shows, worked out when it is asked for. It runs in the command's own process, or in a job of a
 * server, which finds it by its name in `app/reports.ts`.
 */
export interface FreshReport<Value = unknown> {
  name: string;
  /** `options` are not validated yet. */
  run(db: Db, project: Project, options: object, job: JobContext): Promise<Value>;
}

/** The input of a job of kind `report` that a command has asked a server for. */
export interface FreshReportRequest {
  report: string;
  options: object;
}

/** A stored report, computed and stored anew. */
export function afresh<Value>(report: Report<Value>): FreshReport<Value>;
export function afresh<Value, Options>(
  report: Report<Value, Options>,
  schema: z.ZodType<Options>,
): FreshReport<Value>;
export function afresh<Value>(report: Report<Value, unknown>, schema?: z.ZodType): FreshReport<Value> {
  return {
    name: report.name,
    run: (db, project, options, job) =>
      computeReport(db, project, report, schema && validate(schema, options, "An option"), job),
  };
}
