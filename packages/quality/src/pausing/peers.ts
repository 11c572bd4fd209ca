/** Whether a person named the same first error as one peer did, on one solution. */
export type PeerComparison = { solution: number; peer: string; agreed: boolean };

/**
 * A single look wrongly passes this with probability under e^-7, or 0.09%. It is that strict because the
 * test is run again after every disagreement.
 */
const EVIDENCE_LIMIT = 7;

/** Near a threshold of 1 the bound alone would pause on one slip. */
const FEWEST_SOLUTIONS = 10;

/**
 * Pauses when agreement is confidently under the threshold, and stays so whichever one peer is set aside.
 * A pause therefore never rests on one peer's word. `agreed` and `compared` count every comparison.
 */
export function judgePeers(
  comparisons: readonly PeerComparison[],
  threshold: number,
): { pause: boolean; agreed: number; compared: number } {
  const holdsWithout = (peer: string): boolean =>
    isConfidentlyUnder(
      comparisons.filter((comparison) => comparison.peer !== peer),
      threshold,
    );
  return {
    pause:
      isConfidentlyUnder(comparisons, threshold) &&
      [...new Set(comparisons.map(({ peer }) => peer))].every(holdsWithout),
    agreed: comparisons.filter(({ agreed }) => agreed).length,
    compared: comparisons.length,
  };
}

/**
 * One slip disagrees with every peer on that solution, so a solution counts once, as the share of peers
 * who agreed. The bound holds for any values from 0 to 1: Hoeffding (1963), "Probability inequalities for
 * sums of bounded random variables", JASA 58, theorem 1.
 */
function isConfidentlyUnder(comparisons: readonly PeerComparison[], threshold: number): boolean {
  const solutions = new Map<number, { agreed: number; peers: number }>();
  for (const { solution, agreed } of comparisons) {
    const sofar = solutions.get(solution) ?? { agreed: 0, peers: 0 };
    solutions.set(solution, { agreed: sofar.agreed + Number(agreed), peers: sofar.peers + 1 });
  }
  if (solutions.size < FEWEST_SOLUTIONS) return false;
  const mean =
    [...solutions.values()].reduce((sum, { agreed, peers }) => sum + agreed / peers, 0) / solutions.size;
  return mean < threshold && solutions.size * divergence(mean, threshold) >= EVIDENCE_LIMIT;
}

/** The Kullback-Leibler divergence of one coin from another. */
function divergence(seen: number, expected: number): number {
  const term = (p: number, q: number): number => (p === 0 ? 0 : p * Math.log(p / q));
  return term(seen, expected) + term(1 - seen, 1 - expected);
}
