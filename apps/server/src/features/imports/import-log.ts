/** An import's entry in the audit log. It holds what the import did to stored rows, so that it can be undone. */
import {
  type GoldUse,
  type ImportSummary,
  type JsonObject,
  type PastImport,
  type Placement,
  plural,
} from "@stepmark/core";
import { annotations, auditLog, type Db, imports, inPages, pendingChanges, solutions } from "@stepmark/db";
import { and, eq, gt, max, sql } from "drizzle-orm";
import { logChange } from "../audit/audit-log.ts";
import { findGold } from "../gold/store-gold.ts";
import { type IdRanges, toRanges } from "./id-ranges.ts";
import type { ImportRun, ProblemGap } from "./import-run.ts";

interface Place {
  placement: Placement;
  round: number;
}

/** What an import did to some solutions that were stored already. */
export interface Move {
  from: Place;
  to: Place;
  /** The use of a gold before the import changed it. */
  use?: GoldUse;
  filled: ("isCorrect" | "generation" | "steps")[];
  solutions: IdRanges;
}

type Detail = Omit<PastImport, "id" | "actor" | "at"> & {
  import: number;
  /** The newest annotation when the import was published. */
  lastAnnotation: number;
  moves: Move[];
  filledProblems: Record<ProblemGap, IdRanges>;
};
export type LoggedImport = Detail & Pick<PastImport, "id" | "actor" | "at">;

/** Reads an import's deferred changes beside the solutions as they still are. */
export function findMoves({ db, origin: { importId } }: ImportRun): Move[] {
  const page = (after: number) =>
    db
      .select({ id: pendingChanges.id, change: pendingChanges.change, solution: solutions })
      .from(pendingChanges)
      .innerJoin(solutions, eq(solutions.id, pendingChanges.solutionId))
      .where(
        and(
          eq(pendingChanges.importId, importId),
          gt(pendingChanges.id, after),
          sql`${solutions.importId} is not ${importId}`,
        ),
      )
      .orderBy(pendingChanges.id)
      .limit(1000)
      .all();
  const alike = new Map<string, number[]>();
  for (const { change, solution } of inPages(page)) {
    const { id, placement, round } = solution;
    const keys = Object.keys(change);
    // Such a change only passes through the solution on its way to the problem.
    if (keys.length > 0 && keys.every((key) => key === "expectedAnswer" || key === "referenceSolution"))
      continue;
    const move: Omit<Move, "solutions"> = {
      from: { placement, round },
      to: {
        placement: change.gold ? "gold" : (change.placement ?? placement),
        round: round + (change.newRound ? 1 : 0),
      },
      use: change.gold && findGold(db, id)?.use,
      filled: (["isCorrect", "generation", "steps"] as const).filter((key) => key in change),
    };
    const key = JSON.stringify(move);
    if (!alike.get(key)?.push(id)) alike.set(key, [id]);
  }
  return Array.from(alike, ([move, ids]) => ({ ...JSON.parse(move), solutions: toRanges(ids) }));
}

export function logImport(run: ImportRun, actor: string, summary: ImportSummary, moves: Move[]): void {
  const { db, origin, options, filledProblems } = run;
  const { fileName, format, solutions, problems, scores, queued } = summary;
  const detail: Detail = {
    ...{ fileName, format, solutions, problems, scores, queued },
    import: origin.importId,
    as: options.as,
    annotations: summary.annotations,
    lastAnnotation:
      db
        .select({ id: max(annotations.id) })
        .from(annotations)
        .get()?.id ?? 0,
    moves,
    filledProblems: {
      expectedAnswer: toRanges(filledProblems.expectedAnswer),
      referenceSolution: toRanges(filledProblems.referenceSolution),
    },
  };
  const withScores = scores ? `, with scores for ${plural(scores, "sample")}` : "";
  logChange(
    db,
    origin.projectId,
    actor,
    options.as === "tasks" || options.as === "pool" ? "data" : "gold",
    `Imported ${fileName} as ${options.as}: ${plural(solutions, "new solution")} and ${plural(summary.annotations, "annotation")}${withScores}.`,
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
