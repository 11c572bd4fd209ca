/**
 * The test that pauses on hidden gold: a running log-likelihood ratio of "careless" against "at the pass
 * mark", which never falls below zero. Page (1954), "Continuous inspection schemes", Biometrika 41.
 */

export const CUSUM_LIMIT = 5.5;

/** One miss adds less than ln(ODDS_RATIO) = 1.3, so no score gets from under this to the limit at once. */
export const CUSUM_WARNING = 3.5;

/**
 * How much worse the careless annotator's odds of agreeing are: 45% where the pass mark is 75%.
 * Unlike a fixed gap, a ratio of odds has a meaning at every pass mark.
 */
const ODDS_RATIO = 0.75 / 0.25 / (0.45 / 0.55);

/** At a pass mark of 1 no agreement would lower the score, and five slips in a career would pause anyone. */
const STRICTEST_PASS_MARK = 0.95;

const WARNED_GOLD_FACTOR = 3;
const WARNED_GOLD_CEILING = 0.5;

/** What one answer says for "careless" against "at the pass mark". At a pass mark of 0 a miss says nothing. */
export function evidenceOfCarelessness(agreed: boolean, passMark: number): number {
  const mark = Math.min(passMark, STRICTEST_PASS_MARK);
  // The careless annotator agrees with probability mark / scale, and misses with the rest.
  const scale = mark + ODDS_RATIO * (1 - mark);
  return Math.log((agreed ? 1 : ODDS_RATIO) / scale);
}

/** The score after one more gold. */
export function nextCusum(score: number, agreed: boolean, passMark: number): number {
  return Math.max(0, score + evidenceOfCarelessness(agreed, passMark));
}

export function cusumLevel(score: number): "clear" | "warned" | "over" {
  if (score >= CUSUM_LIMIT) return "over";
  return score >= CUSUM_WARNING ? "warned" : "clear";
}

/**
 * The score after these answers, oldest first, the highest that it reached, and the index of the last answer
 * that left it at zero, or -1.
 */
export function replayCusum(
  answers: readonly boolean[],
  passMark: number,
): { score: number; peak: number; lastZero: number } {
  let score = 0;
  let peak = 0;
  let lastZero = -1;
  for (const [index, agreed] of answers.entries()) {
    score = nextCusum(score, agreed, passMark);
    peak = Math.max(peak, score);
    if (score === 0) lastZero = index;
  }
  return { score, peak, lastZero };
}

/** The share of a person's work that is gold. A warning raises it, so that the question is settled sooner. */
export function goldShareFor(share: number, warned: boolean): number {
  if (!warned) return share;
  return Math.max(share, Math.min(share * WARNED_GOLD_FACTOR, WARNED_GOLD_CEILING));
}
