import type { Statistic } from "@stepmark/core";
import { Bootstrap } from "./bootstrap.ts";
import { addAt, marginsOf, sum, type Table, zeros } from "./table.ts";

/** Why a coefficient may be undefined, in words that fit what was rated. */
type Reasons = { nothingShared: string; oneCategory: string };

export const STEP_REASONS: Reasons = {
  nothingShared: "No step has been rated by two people.",
  oneCategory: "Every shared step has the same rating, so agreement cannot be told from chance.",
};

/** Adds up one table per solution, and gives any chance-corrected coefficient of the total. */
export class TableTally {
  private readonly bootstrap: Bootstrap;
  private steps = 0;

  constructor(readonly categories: number) {
    this.bootstrap = new Bootstrap(categories ** 2);
  }

  /** `steps` is how many steps the table covers. A solution with none is no part of the sample. */
  add(table: Table, steps: number): void {
    if (steps === 0) return;
    this.steps += steps;
    this.bootstrap.add(table);
  }

  statistic(coefficient: (table: Table) => number, reasons: Reasons): Statistic {
    const { total, solutions } = this.bootstrap;
    if (solutions === 0) return { value: null, why: reasons.nothingShared };
    const { rows, columns } = marginsOf(total);
    const size = sum(total);
    const shares = rows.map((count, category) => (count + (columns[category] ?? 0)) / (2 * size));
    if (shares.filter((share) => share > 0).length < 2) return { value: null, why: reasons.oneCategory };

    // Alpha corrects for the number of ratings, so each replicate is brought back to the sample's size.
    const atSampleSize = (table: Table): number => {
      const scale = size / sum(table);
      return coefficient(table.map((count) => count * scale));
    };
    // One solution says nothing of how solutions differ.
    const interval =
      solutions === 1 ? { low: -1, high: 1 } : this.bootstrap.interval(atSampleSize, this.unseen(shares));
    return { value: coefficient(total), ...interval, n: this.steps };
  }

  /**
   * Two solutions of average length. The worse is rated by chance, but for one step split between the ends
   * of the scale. The better is agreed throughout, with one step in the rarest category in use.
   */
  private unseen(shares: number[]): { worse: Table; better: Table } {
    const { total, solutions } = this.bootstrap;
    const { categories } = this;
    const oneStep = sum(total) / this.steps;
    const otherSteps = sum(total) / solutions - oneStep;
    const worse = zeros(total.length);
    const better = zeros(total.length);
    shares.forEach((share, row) => {
      addAt(better, row * categories + row, otherSteps * share);
      shares.forEach((other, column) => {
        addAt(worse, row * categories + column, otherSteps * share * other);
      });
    });
    const last = categories - 1;
    addAt(worse, last, oneStep / 2);
    addAt(worse, last * categories, oneStep / 2);
    const rarest = shares.indexOf(Math.min(...shares.filter((share) => share > 0)));
    addAt(better, rarest * categories + rarest, oneStep);
    return { worse, better };
  }
}
