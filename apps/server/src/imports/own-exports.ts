/**
 * Knows a project's own exports by their bytes, where the format names no labeler, or turns a trace into plain steps.
 * Labels alone cannot tell: to pass over only those that agree with stored ones would bias what another source gave.
 */
import type { ExportFormat } from "@stepmark/core";
import { auditLog, type Db } from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";
import { loggedImports } from "./import-log.ts";
import type { ImportRun } from "./import-run.ts";

export const KNOWN_BY_HASH: readonly ExportFormat[] = ["trl", "processbench", "prm800k"];

/** What the export's entry in the audit log holds. `imports` are those that stood then. */
type Detail = { fileHashes: string[]; imports: number[] };

const importIds = (db: Db, projectId: number): number[] => loggedImports(db, projectId).map(({ id }) => id);

export function ownExportDetail(db: Db, projectId: number, fileHashes: string[]): Detail {
  return { fileHashes, imports: importIds(db, projectId) };
}

/** The hashes of the files that can add nothing. After an undo, an earlier export may hold what the project has lost. */
export function findOwnExports({ db, project, options }: ImportRun): Set<string> {
  const asksForMore = options.withoutLabels || options.correctAnswers || options.scorer;
  if (asksForMore || (options.as !== "tasks" && options.as !== "pool")) return new Set();
  const exports = db
    .select({ detail: auditLog.detail })
    .from(auditLog)
    .where(and(eq(auditLog.projectId, project.id), sql`${auditLog.detail} -> 'fileHashes' is not null`))
    .all()
    .map(({ detail }) => detail as Detail);
  const standing = new Set(exports.length > 0 ? importIds(db, project.id) : []);
  return new Set(
    exports.flatMap(({ fileHashes, imports }) => (imports.every((id) => standing.has(id)) ? fileHashes : [])),
  );
}
