import { evidenceOfCarelessness } from "./cusum.ts";

/** A careless annotator ever gathers this much evidence of care with probability under e^-3.5, or 3% (Ville's inequality). */
const CONVINCING = 3.5;

/**
 * The index of the last answer to gold that starts a convincing run of good ones, or -1 if none does. Work done before
 * that answer is vouched for. Work done during the run is not, since the person may have turned careless in it.
 *
 * The run ends where the evidence of care, summed from the first answer, peaks. Any stretch of a long, careless record
 * could look good by luck, but the whole of it rarely does.
 */
export function lastVouchingAnswer(answers: readonly boolean[], passMark: number): number {
  const sums = [0];
  for (const agreed of answers) sums.push((sums.at(-1) ?? 0) - evidenceOfCarelessness(agreed, passMark));
  const peak = sums.reduce((best, sum) => Math.max(best, sum));
  return sums
    .slice(0, sums.indexOf(peak))
    .findLastIndex((sum) => peak >= CONVINCING && peak - sum >= CONVINCING);
}
