/** Whether a person named the same first error as one peer did, on one solution. */
export type PeerComparison = { solution: number; peer: string; agreed: boolean };

/** How much evidence is enough. Near a threshold of 1 the bound alone would act on the first slip. */
interface Bar {
  evidence: number;
  solutions: number;
}

/**
 * A single look wrongly passes this with probability under e^-7, or 0.09%. It is that strict because the
 * test is run again after every disagreement.
 */
const TO_PAUSE: Bar = { evidence: 7, solutions: 10 };

/** Under e^-4.5, or 1.1%. Its ratio to the pause's bar is about that of the gold test's warning to its limit. */
const TO_WARN: Bar = { evidence: 4.5, solutions: 6 };

/**
 * Warns, and then pauses, when agreement is confidently under the threshold, and stays so whichever one peer is
 * set aside. Neither therefore rests on one peer's word. `agreed` and `compared` count every comparison.
 */
export function judgePeers(
  comparisons: readonly PeerComparison[],
  threshold: number,
): { warn: boolean; pause: boolean; agreed: number; compared: number } {
  const reaches = (bar: Bar): boolean =>
    isConfidentlyUnder(comparisons, threshold, bar) &&
    [...new Set(comparisons.map(({ peer }) => peer))].every((aside) =>
      isConfidentlyUnder(
        comparisons.filter(({ peer }) => peer !== aside),
        threshold,
        bar,
      ),
    );
  const warn = reaches(TO_WARN);
  return {
    warn,
    pause: warn && reaches(TO_PAUSE),
    agreed: comparisons.filter(({ agreed }) => agreed).length,
    compared: comparisons.length,
  };
}

/**
 * One slip disagrees with every peer on that solution, so a solution counts once, as the share of peers
 * who agreed. The bound holds for any values from 0 to 1: Hoeffding (1963), "Probability inequalities for
 * sums of bounded random variables", JASA 58.
 */
function isConfidentlyUnder(comparisons: readonly PeerComparison[], threshold: number, bar: Bar): boolean {
  const solutions = new Map<number, { agreed: number; peers: number }>();
  for (const { solution, agreed } of comparisons) {
    const sofar = solutions.get(solution) ?? { agreed: 0, peers: 0 };
    solutions.set(solution, { agreed: sofar.agreed + Number(agreed), peers: sofar.peers + 1 });
  }
  if (solutions.size < bar.solutions) return false;
  const mean =
    [...solutions.values()].reduce((sum, { agreed, peers }) => sum + agreed / peers, 0) / solutions.size;
  return mean < threshold && solutions.size * divergence(mean, threshold) >= bar.evidence;
}

/** The Kullback-Leibler divergence of one coin from another. */
function divergence(seen: number, expected: number): number {
  const term = (p: number, q: number): number => (p === 0 ? 0 : p * Math.log(p / q));
  return term(seen, expected) + term(1 - seen, 1 - expected);
}
