interface Ballot {
  /** The group of equivalent answers, or null for a sample without an answer, which abstains. */
  group: number | null;
  correct: boolean;
  logWeight: number;
}

/** Totals within this relative difference are tied: the gap is floating-point rounding. */
const TIE = 1e-12;

/**
 * For each N, the chance that a vote among N samples picks a correct one. Tied answers share the win.
 * It is the mean over the subsets given for that N. A vote among one sample needs none.
 */
export function expectedVote(ballots: Ballot[], ns: number[], subsets: Int32Array[][]): number[] {
  // A fixed order, so that the same samples in another order give the same figures.
  const sorted = ballots.toSorted(
    (a, b) =>
      (a.group ?? -1) - (b.group ?? -1) || a.logWeight - b.logWeight || Number(a.correct) - Number(b.correct),
  );
  const tables = tabulate(sorted);
  return ns.map((n, index) => {
    if (n === 1) return ballots.filter((ballot) => ballot.correct).length / ballots.length;
    const drawn = subsets[index] ?? [];
    return drawn.reduce((sum, subset) => sum + vote(tables, subset, tables.weights), 0) / drawn.length;
  });
}

/** Typed arrays that are reused, as a vote is counted thousands of times for each problem. */
interface Tables {
  /** The group of the ballots without an answer. */
  noAnswerGroup: number;
  // By ballot.
  groupOf: Int32Array;
  isCorrect: Uint8Array;
  logWeights: Float64Array;
  weights: Float64Array;
  rescaled: Float64Array;
  // By group, and zero between votes.
  totals: Float64Array;
  voters: Int32Array;
  correctVoters: Int32Array;
  drawnGroups: Int32Array;
}

function tabulate(ballots: Ballot[]): Tables {
  const noAnswerGroup = ballots.reduce((highest, { group }) => Math.max(highest, group ?? -1), -1) + 1;
  const top = ballots.reduce((highest, { logWeight }) => Math.max(highest, logWeight), -Number.MAX_VALUE);
  const logWeights = new Float64Array(
    ballots.map(({ group, logWeight }) => (group === null ? Number.NEGATIVE_INFINITY : logWeight)),
  );
  return {
    noAnswerGroup,
    groupOf: new Int32Array(ballots.map(({ group }) => group ?? noAnswerGroup)),
    isCorrect: new Uint8Array(ballots.map(({ correct }) => Number(correct))),
    logWeights,
    weights: logWeights.map((logWeight) => Math.exp(logWeight - top)),
    rescaled: new Float64Array(ballots.length),
    totals: new Float64Array(noAnswerGroup + 1),
    voters: new Int32Array(noAnswerGroup + 1),
    correctVoters: new Int32Array(noAnswerGroup + 1),
    drawnGroups: new Int32Array(noAnswerGroup + 2),
  };
}

function vote(tables: Tables, subset: Int32Array, weights: Float64Array): number {
  const { noAnswerGroup, groupOf, isCorrect, totals, voters, correctVoters, drawnGroups } = tables;
  let groups = 0;
  for (let place = 0; place < subset.length; place++) {
    const ballot = subset[place] as number;
    const group = groupOf[ballot] as number;
    // Always written, and kept only if `before` is 0, since a branch here cannot be predicted.
    drawnGroups[groups] = group;
    const before = voters[group] as number;
    groups += (before - 1) >>> 31;
    voters[group] = before + 1;
    (correctVoters[group] as number) += isCorrect[ballot] as number;
    (totals[group] as number) += weights[ballot] as number;
  }
  let most = 0;
  for (let place = 0; place < groups; place++) {
    const total = totals[drawnGroups[place] as number] as number;
    if (total > most) most = total;
  }
  let winners = 0;
  let correct = 0;
  for (let place = 0; place < groups; place++) {
    const group = drawnGroups[place] as number;
    if ((totals[group] as number) >= most * (1 - TIE) && (group !== noAnswerGroup || groups === 1)) {
      winners++;
      correct += (correctVoters[group] as number) / (voters[group] as number);
    }
    totals[group] = voters[group] = correctVoters[group] = 0;
  }
  return (most < 1e-200 ? voteRescaled(tables, subset) : null) ?? correct / winners;
}

/** Where weights underflow next to the problem's best sample, they are taken relative to their own best. */
function voteRescaled(tables: Tables, subset: Int32Array): number | null {
  const { logWeights, rescaled } = tables;
  let highest = Number.NEGATIVE_INFINITY;
  for (const ballot of subset) highest = Math.max(highest, logWeights[ballot] as number);
  if (!Number.isFinite(highest)) return null;
  for (const ballot of subset) rescaled[ballot] = Math.exp((logWeights[ballot] as number) - highest);
  return vote(tables, subset, rescaled);
}
