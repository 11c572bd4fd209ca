import { seededRandom } from "@stepmark/core";
import { addAll, zeros } from "./table.ts";

const REPLICATES = 1000;

/** Sums of independent solutions are independent too, so resampling this many sums loses next to nothing. */
const MOST_GROUPS = 1000;

/**
 * A seeded Bayesian bootstrap over solutions, for any statistic of counts that add up. Steps of one solution
 * are not independent, so they are weighted together. Rubin (1981), "The Bayesian bootstrap", Annals of
 * Statistics 9. Unlike drawing with replacement, it drops no rare category from a replicate.
 */
export class Bootstrap {
  readonly total: number[];
  solutions = 0;
  private readonly groups: Float64Array[] = [];
  private readonly random = seededRandom("groups");

  constructor(width: number) {
    this.total = zeros(width);
  }

  /** Takes one solution's counts. Past MOST_GROUPS they join a group at random, so memory stays fixed. */
  add(counts: number[]): void {
    this.solutions++;
    addAll(this.total, counts);
    if (this.groups.length < MOST_GROUPS) this.groups.push(Float64Array.from(counts));
    else addAll(this.groups[Math.floor(this.random() * MOST_GROUPS)] as Float64Array, counts);
  }

  /**
   * The 95% interval. Resampling shows only the variety already seen, so by itself it would claim certainty
   * where nobody has yet disagreed. Each end therefore allows for one more solution that pulls its way.
   * For counts of successes and failures, that gives Clopper and Pearson's exact interval.
   */
  interval(
    statistic: (counts: number[]) => number,
    unseen: { worse: number[]; better: number[] },
  ): { low: number; high: number } {
    const random = seededRandom("replicates");
    const weight = (): number => -Math.log(1 - random());
    const lows = zeros(REPLICATES);
    const highs = zeros(REPLICATES);
    for (let replicate = 0; replicate < REPLICATES; replicate++) {
      const worse = this.weightedTotal(weight);
      const better = worse.slice();
      addAll(worse, unseen.worse, weight());
      addAll(better, unseen.better, weight());
      lows[replicate] = statistic(worse);
      highs[replicate] = statistic(better);
    }
    const ascending = (a: number, b: number): number => a - b;
    const tail = REPLICATES * 0.025;
    const value = statistic(this.total);
    return {
      low: Math.min(value, lows.sort(ascending)[tail - 1] ?? value),
      high: Math.max(value, highs.sort(ascending)[REPLICATES - tail] ?? value),
    };
  }

  /** The hottest loop of a report. It is kept apart from `addAll` so that it sees only typed arrays. */
  private weightedTotal(nextWeight: () => number): number[] {
    const total = new Float64Array(this.total.length);
    for (const group of this.groups) {
      const weight = nextWeight();
      for (let index = 0; index < total.length; index++) {
        total[index] = (total[index] as number) + weight * (group[index] as number);
      }
    }
    return [...total];
  }
}
