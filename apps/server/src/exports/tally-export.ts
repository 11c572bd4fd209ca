import { FINISH_REASONS, type FinishReason, momentOf, type Rating } from "@stepmark/core";
import type { Selected } from "./select-records.ts";

/** Counts distinct rows in a byte for each id. A `Set` takes some forty. */
class RowCount {
  size = 0;
  private seen = new Uint8Array();

  add(id: number): void {
    if (id >= this.seen.length) {
      const larger = new Uint8Array(2 * (id + 1));
      larger.set(this.seen);
      this.seen = larger;
    }
    if (!this.seen[id]) this.size++;
    this.seen[id] = 1;
  }
}

/** What an export holds, counted as it is written, for its dataset card. */
export class ExportTally {
  readonly problems = new RowCount();
  readonly solutions = new RowCount();
  readonly generations = new Set<number>();
  readonly guidelinesVersions = new Set<number>();
  readonly labelers = new Set<string>();
  readonly ratings: Record<Rating, number> = { 1: 0, 0: 0, [-1]: 0 };
  readonly endings = Object.fromEntries(FINISH_REASONS.map((reason) => [reason, 0])) as Record<
    FinishReason,
    number
  >;
  annotations = 0;
  modelAnnotations = 0;
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;

  /** In a training export, `verdictsOnly` counts the labels of each consensus rather than of its votes. */
  add({ record, problemId, solutionId }: Selected, verdictsOnly: boolean): void {
    this.problems.add(problemId);
    if (solutionId !== null) this.solutions.add(solutionId);
    for (const { kind, labeler, timestamp, guidelinesVersion, generation } of record.annotations) {
      if (kind === "model") this.modelAnnotations++;
      else this.labelers.add(labeler);
      const number = generation ?? record.generation;
      if (number !== null && number >= 0) this.generations.add(number);
      if (guidelinesVersion !== null) this.guidelinesVersions.add(guidelinesVersion);
      const at = momentOf(timestamp);
      if (at !== undefined) [this.first, this.last] = [Math.min(this.first, at), Math.max(this.last, at)];
    }
    for (const { labels } of verdictsOnly && record.consensus ? [record.consensus] : record.annotations) {
      this.annotations++;
      this.endings[labels.finishReason]++;
      for (const { rating } of labels.steps) if (rating !== null) this.ratings[rating]++;
    }
  }
}
