import { DEFAULT_THRESHOLD } from "@stepmark/core";
import type { Id } from "../by-problem.ts";
import { checkCount } from "../check-option.ts";
import { topK } from "./top-k.ts";

/** Uncertainty sampling: the solutions whose chance of being right is nearest the threshold, the nearest first. */
export function selectLeastSure<Row extends { id: Id; chance: number }>(
  rows: Iterable<Row>,
  { count, threshold = DEFAULT_THRESHOLD }: { count: number; threshold?: number },
): Row[] {
  checkCount("The count", count);
  const chosen = topK<Row>(count);
  for (const row of rows) chosen.offer(row, -Math.abs(row.chance - threshold));
  return chosen.best();
}
