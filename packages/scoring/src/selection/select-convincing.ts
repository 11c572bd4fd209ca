import type { Id } from "../by-problem.ts";
import { checkCount, checkShare } from "../check-option.ts";
import { topK } from "./top-k.ts";

/** One row for each solution. `score` is on any scale where higher is more convincing. */
interface Candidate {
  id: Id;
  score: number;
  isCorrect: boolean | null;
}

/**
 * The most convincing wrong-answer solutions, for `wrongShare` of `count` to the nearest whole number, then the
 * most convincing of all that remain. Those also make up for a lack of wrong answers, unless `wrongShare` is 1.
 * An ungraded answer is not a wrong one. Lightman et al. (2023), "Let's Verify Step by Step".
 */
export function selectConvincing<Row extends Candidate>(
  rows: Iterable<Row>,
  { count, wrongShare = 0.8 }: { count: number; wrongShare?: number },
): Row[] {
  checkCount("The count", count);
  checkShare("The wrong share", wrongShare);
  const wrong = topK<Row>(Math.round(count * wrongShare));
  const overall = topK<Row>(wrongShare === 1 ? 0 : count);
  for (const row of rows) {
    if (row.isCorrect === false) wrong.offer(row, row.score);
    overall.offer(row, row.score);
  }
  return [...new Set([...wrong.best(), ...overall.best()])].slice(0, count);
}
