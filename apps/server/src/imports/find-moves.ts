import type { GoldUse, Placement } from "@stepmark/core";
import { inPages, pendingChanges, solutions } from "@stepmark/db";
import { and, eq, gt, sql } from "drizzle-orm";
import { findGold } from "../store/golds.ts";
import { type IdRanges, toRanges } from "./id-ranges.ts";
import type { ImportRun } from "./import-run.ts";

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
    // Such a change is for the problem, and leaves the solution as it is.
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
