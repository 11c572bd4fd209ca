/** An import's entry in the audit log. It holds what the import did to stored rows, so that it can be undone. */

import {
  describeAdded,
  type ImportSummary,
  type JsonObject,
  type PastImport,
  pastImportSchema,
} from "@stepmark/core";
import { annotations, auditLog, type Db, imports } from "@stepmark/db";
import { and, eq, max, sql } from "drizzle-orm";
import { logChange } from "../store/audit-log.ts";
import type { Project } from "../store/projects.ts";
import type { Move } from "./find-moves.ts";
import { type IdRanges, toRanges } from "./id-ranges.ts";
import type { Correction, ImportRun, ProblemField } from "./import-run.ts";

type Detail = Omit<PastImport, "id" | "actor" | "at"> & {
  import: number;
  /** The newest annotation when the import was published. */
  lastAnnotation: number;
  moves: Move[];
  filledProblems: Record<ProblemField, IdRanges>;
  corrections?: Correction[];
};
export type LoggedImport = Detail & Pick<PastImport, "id" | "actor" | "at">;

export function newestAnnotationId(db: Db): number {
  return (
    db
      .select({ id: max(annotations.id) })
      .from(annotations)
      .get()?.id ?? 0
  );
}

export function logImport(run: ImportRun, actor: string, summary: ImportSummary, moves: Move[]): void {
  const { db, origin, options, filledProblems } = run;
  const { fileName, format, solutions, problems, scores, queued } = summary;
  const detail: Detail = {
    ...{ fileName, format, solutions, problems, scores, queued },
    import: origin.importId,
    as: options.as,
    annotations: summary.annotations,
    lastAnnotation: newestAnnotationId(db),
    moves,
    ...(options.correctAnswers && { corrections: [...run.corrections.values()] }),
    filledProblems: {
      expectedAnswer: toRanges(filledProblems.expectedAnswer),
      referenceSolution: toRanges(filledProblems.referenceSolution),
    },
  };
  logChange(
    db,
    origin.projectId,
    actor,
    options.as === "tasks" || options.as === "pool" ? "data" : "gold",
    `Imported ${fileName} as ${options.as}: ${describeAdded(summary)}.`,
    detail as unknown as JsonObject,
  );
}

/** A project's imports, newest first. A hidden one is being undone. */
export function loggedImports(db: Db, projectId: number, hidden = false): LoggedImport[] {
  return db
    .select({ id: imports.id, actor: auditLog.actor, at: auditLog.at, detail: auditLog.detail })
    .from(auditLog)
    .crossJoin(imports)
    .where(
      and(
        eq(auditLog.projectId, projectId),
        eq(imports.id, sql`${auditLog.detail} ->> 'import'`),
        eq(imports.hidden, hidden),
      ),
    )
    .all()
    .map(({ detail, ...entry }) => ({ ...(detail as unknown as Detail), ...entry }))
    .reverse();
}

export function listImports(db: Db, project: Project): PastImport[] {
  return loggedImports(db, project.id).map((logged) => pastImportSchema.parse(logged));
}
