import { isDeepStrictEqual } from "node:util";
import type { AnnotationRecord, GoldUse, GoldVerdict, SolutionRecord } from "@stepmark/core";
import {
  annotations,
  assignments,
  inserter,
  param,
  pendingChanges,
  prepared,
  type Solution,
  type SolutionChange,
  updater,
} from "@stepmark/db";
import { and, eq, ne, sql } from "drizzle-orm";
import { findGold } from "../store/golds.ts";
import { hasStepsToRate, isPathStart } from "../store/solution-kinds.ts";
import { mostVoted } from "./gold-from-file.ts";
import { type ImportRun, note } from "./import-run.ts";

const byPerson = (annotation: AnnotationRecord): boolean =>
  annotation.kind !== "model" && !annotation.superseded;

/** Where a record puts its solution. One that came with people's labels asks for no more. */
export function placementOf({ options }: ImportRun, record: SolutionRecord): "pool" | "queue" | "withdrawn" {
  const staysWithdrawn = options.as === "pool" && record.placement === "withdrawn" && !options.withoutLabels;
  if (options.as !== "tasks") return staysWithdrawn ? "withdrawn" : "pool";
  if (options.withoutLabels) return "queue";
  return record.placement ?? (record.annotations.some(byPerson) ? "pool" : "queue");
}

const anyLabel = prepared((db) =>
  db
    .select({ id: annotations.id })
    .from(annotations)
    .where(
      and(
        eq(annotations.solutionId, param("id")),
        eq(annotations.round, param("round")),
        ne(annotations.kind, "model"),
      ),
    )
    .limit(1)
    .prepare(),
);
const anyAssignment = prepared((db) =>
  db
    .select({ id: assignments.id })
    .from(assignments)
    .where(eq(assignments.solutionId, param("id")))
    .limit(1)
    .prepare(),
);

/** How a record moves a solution that is stored already. Withdrawn solutions and gold stay as they are. */
export function moveOf(
  run: ImportRun,
  solution: Solution,
  record: SolutionRecord,
  added: AnnotationRecord[],
): SolutionChange {
  const { id, round, placement } = solution;
  const wanted = placementOf(run, record);
  if (isPathStart(run.project, solution))
    return placement === "pool" && wanted === "queue" ? { placement: "queue" } : {};
  if (placement === "pool" && wanted === "queue" && hasStepsToRate(solution)) {
    if (!anyLabel(run.db).get({ id, round })) return { placement: "queue" };
    return run.options.withoutLabels ? { placement: "queue", newRound: true } : {};
  }
  const labelsArrived = placement === "queue" && wanted === "pool" && added.some(byPerson);
  return labelsArrived && !anyAssignment(run.db).get({ id }) ? { placement: "pool" } : {};
}

/** A stored gold keeps its verdict: an admin may have corrected it since the file was first imported. */
export function goldOf(
  run: ImportRun,
  solution: Solution,
  use: GoldUse,
  [first, ...more]: GoldVerdict[],
): SolutionChange {
  if (!first) return {};
  const stored = findGold(run.db, solution.id);
  if (stored) {
    if (!first.firstErrors.every((step) => stored.verdict.firstErrors.includes(step))) note(run, "goldKept");
    if (stored.use === use) return {};
    note(run, "goldMoved");
    return { gold: { ...stored.verdict, use } };
  }
  const earlier = run.goldVotes.get(solution.id) ?? [];
  const votes: [GoldVerdict, ...GoldVerdict[]] = [first, ...more, ...earlier];
  run.goldVotes.set(solution.id, votes);
  if (votes.some((verdict) => !isDeepStrictEqual(verdict.firstErrors, first.firstErrors)))
    note(run, "goldDisputed");
  return { gold: { ...mostVoted(votes), use } };
}

// The plus keeps SQLite on the index by solution. By import, each lookup would read all the earlier ones.
const pendingFor = prepared((db) =>
  db
    .select()
    .from(pendingChanges)
    .where(
      and(
        eq(pendingChanges.solutionId, param("id")),
        sql`+${pendingChanges.importId} = ${param("importId")}`,
      ),
    )
    .prepare(),
);
const insertPending = inserter(pendingChanges);
const updatePending = updater(pendingChanges, ["change"]);

/** Stored rows are not touched until the import is published, so their changes wait, hidden like the rest. */
export function deferChange(
  { db, origin: { importId } }: ImportRun,
  solutionId: number,
  change: SolutionChange,
  isNew = false,
): void {
  const pending = isNew ? undefined : pendingFor(db).get({ id: solutionId, importId });
  if (pending) updatePending(db, pending.id, { change: { ...pending.change, ...change } });
  else insertPending(db, { solutionId, importId, change });
}
