import { RATINGS, type Statistic } from "@stepmark/core";
import { cohenKappa } from "./cohen-kappa.ts";
import { type RatedBy, RatingLog } from "./rating-log.ts";
import type { Choices } from "./shared-steps.ts";
import { addAt, sum, type Table, zeros } from "./table.ts";
import { STEP_REASONS, TableTally } from "./table-tally.ts";

export type PairKappa = { labelers: [string, string]; solutions: number; kappa: Statistic };

const FEWEST_SOLUTIONS = 10;
const MOST_PAIRS = 50;

/**
 * Kappa for the pairs who share most work. Which they are is known only at the end, and a thousand people
 * make half a million pairs, so pairs are only counted at first and the chosen ones tabulated afterwards.
 */
export class PairAgreement {
  private readonly log = new RatingLog();
  private readonly numbers = new Map<string, number>();
  /** Solutions shared, by the lower labeler's number and then the higher's. */
  private readonly shared: Map<number, number>[] = [];

  add(annotations: readonly { labeler: string; ratings: Choices }[]): void {
    const solution = annotations.map(({ labeler, ratings }) => ({
      labeler: this.numberOf(labeler),
      ratings,
    }));
    this.log.add(solution);
    forEachPair(solution, (first, second) => {
      const partners = this.shared[first.labeler];
      partners?.set(second.labeler, (partners.get(second.labeler) ?? 0) + 1);
    });
  }

  pairs(): PairKappa[] {
    const chosen = this.busiestPairs().map((pair) => ({ ...pair, tally: new TableTally(RATINGS.length) }));
    if (chosen.length === 0) return [];
    const keyOf = (first: number, second: number): number => first * this.numbers.size + second;
    const tallies = new Map(chosen.map(({ first, second, tally }) => [keyOf(first, second), tally]));
    for (const solution of this.log.read(new Set(chosen.flatMap(({ first, second }) => [first, second])))) {
      forEachPair(solution, (first, second) => {
        const tally = tallies.get(keyOf(first.labeler, second.labeler));
        if (!tally) return;
        const table = crossTable(first.ratings, second.ratings);
        tally.add(table, sum(table));
      });
    }
    const names = [...this.numbers.keys()];
    return chosen.map(({ first, second, solutions, tally }) => ({
      labelers: [names[first], names[second]].sort() as [string, string],
      solutions,
      kappa: tally.statistic(cohenKappa, STEP_REASONS),
    }));
  }

  private busiestPairs(): { first: number; second: number; solutions: number }[] {
    return this.shared
      .flatMap((partners, first) =>
        [...partners]
          .filter(([, solutions]) => solutions >= FEWEST_SOLUTIONS)
          .map(([second, solutions]) => ({ first, second, solutions })),
      )
      .sort((a, b) => b.solutions - a.solutions)
      .slice(0, MOST_PAIRS);
  }

  private numberOf(labeler: string): number {
    const known = this.numbers.get(labeler);
    if (known !== undefined) return known;
    this.numbers.set(labeler, this.shared.length);
    return this.shared.push(new Map()) - 1;
  }
}

/** The lower number always comes first, so that each person keeps to one side of the pair's table. */
function forEachPair(solution: readonly RatedBy[], visit: (first: RatedBy, second: RatedBy) => void): void {
  for (const first of solution) {
    for (const second of solution) if (first.labeler < second.labeler) visit(first, second);
  }
}

function crossTable(rows: Choices, columns: Choices): Table {
  const table = zeros(RATINGS.length ** 2);
  rows.forEach((row, step) => {
    const column = columns[step] ?? null;
    if (row !== null && column !== null) addAt(table, row * RATINGS.length + column, 1);
  });
  return table;
}
