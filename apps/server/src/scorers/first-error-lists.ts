import type { DisputedSolution, FirstErrorOptions } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import type { Project } from "../store/projects.ts";
import { keyOf } from "../store/reports/compute-report.ts";
import { readList } from "../store/reports/report-lists.ts";
import { type Listed, listName } from "./first-error-report.ts";

/** The solutions behind the stored first-error report: those that a scorer disputes, or else the flawed ones. */
export function listBehindReport(
  db: Db,
  project: Project,
  options: FirstErrorOptions,
  { disputedBy, from, count }: { disputedBy?: string | undefined; from?: number; count?: number },
): DisputedSolution[] {
  const owner = { projectId: project.id, report: keyOf({ name: "firstError", options }) };
  return readList<Listed>(db, owner, listName(disputedBy), from, count).map(
    ([id, firstError, predicted]) => ({
      id,
      firstError,
      predicted,
    }),
  );
}
