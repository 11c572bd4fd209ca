import { subsets } from "./subsets.ts";

export interface Ballot {
  /** The group of equivalent answers, or null for a sample without an answer, which abstains. */
  group: number | null;
  correct: boolean;
  logWeight: number;
}

/** Totals that differ by less than this share differ only by the order of adding. */
const TIE = 1e-12;

/**
 * For each N, the chance that a vote among N samples picks a correct one. Tied answers share the win.
 * It is exact where there are few subsets, and sampled otherwise. No N may exceed the number of samples.
 */
export function expectedVote(ballots: Ballot[], ns: number[], seed: string): number[] {
  // A fixed order, so that the same samples in another order give the same figures.
  const sorted = ballots.toSorted(
    (a, b) =>
      (a.group ?? -1) - (b.group ?? -1) || a.logWeight - b.logWeight || Number(a.correct) - Number(b.correct),
  );
  const vote = counter(sorted);
  const size = ballots.length;
  return ns.map((n) => {
    if (n === 1) return ballots.filter((ballot) => ballot.correct).length / size;
    let [sum, count] = [0, 0];
    for (const subset of subsets(size, n, seed)) {
      sum += vote(subset);
      count++;
    }
    return sum / count;
  });
}

/** A function that holds one vote. It reuses its tables, as it runs thousands of times for each problem. */
function counter(ballots: Ballot[]): (subset: Int32Array) => number {
  const abstaining = ballots.reduce((highest, { group }) => Math.max(highest, group ?? -1), -1) + 1;
  const top = ballots.reduce((highest, { logWeight }) => Math.max(highest, logWeight), -Number.MAX_VALUE);
  const tallies = Array.from({ length: abstaining + 1 }, () => ({ weight: 0, drawn: 0, correct: 0 }));
  const voters = ballots.map(({ group, correct, logWeight }) => ({
    tally: tallies[group ?? abstaining] as (typeof tallies)[number],
    correct: Number(correct),
    logWeight: group === null ? Number.NEGATIVE_INFINITY : logWeight,
    weight: group === null ? 0 : Math.exp(logWeight - top),
  }));

  return function vote(subset: Int32Array, rescale?: number): number {
    const drawn: typeof tallies = [];
    let [most, highest] = [0, Number.NEGATIVE_INFINITY];
    for (let place = 0; place < subset.length; place++) {
      const { tally, correct, weight, logWeight } = voters[subset[place] ?? 0] as (typeof voters)[number];
      if (tally.drawn++ === 0) drawn.push(tally);
      tally.correct += correct;
      tally.weight += rescale === undefined ? weight : Math.exp(logWeight - rescale);
      if (tally.weight > most) most = tally.weight;
      if (logWeight > highest) highest = logWeight;
    }
    let [winners, correct] = [0, 0];
    for (const tally of drawn) {
      if (tally.weight >= most * (1 - TIE) && (tally !== tallies[abstaining] || drawn.length === 1)) {
        winners++;
        correct += tally.correct / tally.drawn;
      }
      tally.weight = tally.drawn = tally.correct = 0;
    }
    // Next to the problem's best sample these weights underflow, so they are taken relative to their own best.
    if (most < 1e-200 && Number.isFinite(highest)) return vote(subset, highest);
    return correct / winners;
  };
}
