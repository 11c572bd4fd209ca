import { seededRandom, shuffled } from "@stepmark/core";
import { judgePeers, type PeerComparison } from "../peers.ts";

/** Eight steps, or no error. A wrong answer is any of the other eight verdicts, evenly. */
const VERDICTS = 9;
export const AT_RANDOM = 1 / VERDICTS;

/** The accuracies of nine peers: one at 75%, some at random and the rest at 90%. */
export function crowdWith(randomPeers: number): number[] {
  return [0.75, ...new Array(randomPeers).fill(AT_RANDOM), ...new Array(8 - randomPeers).fill(0.9)];
}

/**
 * For each simulated person, the shared solutions done when they were paused at the default threshold, or
 * Infinity. Peers are never paused, so the bad ones stay for good.
 */
export function simulatePeers(setting: {
  accuracy: number;
  peers: readonly number[];
  overlap: number;
  solutions: number;
  people: number;
}): number[] {
  const random = seededRandom(JSON.stringify(setting));
  const verdict = (accuracy: number): number =>
    random() < accuracy ? 0 : 1 + Math.floor(random() * (VERDICTS - 1));
  const peers = setting.peers.map((accuracy, index) => ({ peer: `peer ${index}`, accuracy }));
  return Array.from({ length: setting.people }, () => {
    const comparisons: PeerComparison[] = [];
    for (let solution = 1; solution <= setting.solutions; solution++) {
      const own = verdict(setting.accuracy);
      const latest = shuffled(peers, random)
        .slice(0, setting.overlap - 1)
        .map(({ peer, accuracy }) => ({ solution, peer, agreed: verdict(accuracy) === own }));
      comparisons.push(...latest);
      if (latest.some(({ agreed }) => !agreed) && judgePeers(comparisons.slice(-200), 0.5).pause)
        return solution;
    }
    return Number.POSITIVE_INFINITY;
  });
}
