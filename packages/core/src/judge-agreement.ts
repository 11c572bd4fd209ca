import type { Statistic } from "./statistic.ts";
import { RATINGS } from "./vocabulary.ts";

export interface AgreementEvidence {
  alphaNegative: Statistic;
  firstError: Statistic;
  sharedSolutions: number;
  /** Pairs of ratings, in the order of RATINGS. */
  confusion: number[][];
}

/** From this many shared solutions on, alpha is taken at its value, whatever its interval. */
const ENOUGH_SOLUTIONS = 30;
const RARE_NEGATIVES = 0.05;
const HIGH_AGREEMENT = 0.9;

/**
 * Whether agreement on wrong steps meets a project's threshold. Only `low` refuses a training export. Alpha can be
 * under the threshold without showing that people disagree: on a few solutions, or where errors are so rare that
 * a handful of them decide it (Feinstein and Cicchetti, 1990, "High agreement but low kappa").
 */
export function judgeAgreement(
  { alphaNegative: alpha, firstError, sharedSolutions, confusion }: AgreementEvidence,
  threshold: number,
): "meets" | "low" | "undefined" | "few-solutions" | "few-negatives" {
  if (alpha.value === null) return "undefined";
  if (alpha.value >= threshold) return "meets";
  if (sharedSolutions < ENOUGH_SOLUTIONS && alpha.high >= threshold) return "few-solutions";
  const sum = (counts: number[] = []): number => counts.reduce((total, count) => total + count, 0);
  const negatives = sum(confusion[RATINGS.indexOf(-1)]) / sum(confusion.flat());
  return negatives < RARE_NEGATIVES && (firstError.value ?? 0) >= HIGH_AGREEMENT ? "few-negatives" : "low";
}
