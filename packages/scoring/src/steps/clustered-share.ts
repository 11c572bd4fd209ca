import type { Statistic } from "@stepmark/core";
import { MAX_CLUSTERS, statisticOfCounts } from "./clustered-interval.ts";

/** A share of steps or of errors, counted a solution at a time, with an interval that allows for their clustering. */
export class ClusteredShare {
  private readonly clusters: [hits: number, total: number][] = [];
  private solutions = 0;
  private total = 0;

  add(hits: number, total: number): void {
    if (total === 0) return;
    const at = this.solutions++ % MAX_CLUSTERS;
    const [hitsBefore, totalBefore] = this.clusters[at] ?? [0, 0];
    this.clusters[at] = [hitsBefore + hits, totalBefore + total];
    this.total += total;
  }

  statistic(whyUndefined: string): Statistic {
    if (this.total === 0) return { value: null, why: whyUndefined };
    return statisticOfCounts(this.clusters, ([hits = 0, total = 0]) => hits / total, this.total);
  }
}
