import { seededRandom } from "@stepmark/core";
import type { Id } from "../by-problem.ts";
import { checkCount, checkShare } from "../check-option.ts";
import { topK } from "./top-k.ts";

/** A uniform sample without replacement. It depends on the seed and the ids, and not on their order. */
export function selectUniform<Row extends { id: Id }>(
  rows: Iterable<Row>,
  { count, seed }: { count: number; seed: Id },
): Row[] {
  checkCount("The count", count);
  const chosen = topK<Row>(count);
  for (const row of rows) chosen.offer(row, seededRandom(`${seed}:${row.id}`)());
  return chosen.best();
}

/** `share` of the problems, to the nearest whole number. With the same seed, a larger share includes a smaller. */
export function chooseHeldOut<Problem extends Id>(
  problemIds: Iterable<Problem>,
  { share, seed }: { share: number; seed: Id },
): Problem[] {
  checkShare("The held-out share", share);
  const rows = [...new Set(problemIds)].map((id) => ({ id }));
  const count = Math.round(rows.length * share);
  return count === 0 ? [] : selectUniform(rows, { count, seed: `held-out:${seed}` }).map(({ id }) => id);
}
