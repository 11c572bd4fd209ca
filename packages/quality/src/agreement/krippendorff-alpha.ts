/**
 * Krippendorff's alpha: one minus the disagreement observed over the disagreement expected by chance.
 * Krippendorff (2011), "Computing Krippendorff's alpha-reliability", University of Pennsylvania.
 */
import { cell, marginsOf, pairTable, sum, type Table } from "./table.ts";

/** The coincidence matrix, to which each rating that has a partner adds one. */
export function coincidences(steps: readonly number[][], categories: number): Table {
  return pairTable(steps, categories, (raters) => 1 / (raters - 1));
}

export function nominalAlpha(table: Table): number {
  return alpha(table, () => 1);
}

/** Two categories are as far apart as the number of ratings between their middles. */
export function ordinalAlpha(table: Table): number {
  return alpha(table, (lower, higher, totals) => {
    const ends = (totals[lower] ?? 0) + (totals[higher] ?? 0);
    return (sum(totals.slice(lower, higher + 1)) - ends / 2) ** 2;
  });
}

function alpha(table: Table, distance: (lower: number, higher: number, totals: number[]) => number): number {
  const totals = marginsOf(table).rows;
  let observed = 0;
  let expected = 0;
  for (let lower = 0; lower < totals.length; lower++) {
    for (let higher = lower + 1; higher < totals.length; higher++) {
      const apart = distance(lower, higher, totals);
      observed += cell(table, lower, higher) * apart;
      expected += (totals[lower] ?? 0) * (totals[higher] ?? 0) * apart;
    }
  }
  return 1 - ((sum(totals) - 1) * observed) / expected;
}
