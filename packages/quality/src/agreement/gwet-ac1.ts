/**
 * Gwet's AC1, whose chance term shrinks as one category comes to dominate, where kappa's and alpha's grow.
 * Gwet (2008), "Computing inter-rater reliability and its variance in the presence of high agreement",
 * British Journal of Mathematical and Statistical Psychology 61.
 */
import { marginsOf, pairTable, sum, type Table } from "./table.ts";

/** The table to which each step that two or more people rated adds one, however many they were. */
export function stepShares(steps: readonly number[][], categories: number): Table {
  return pairTable(steps, categories, (raters) => 1 / (raters * (raters - 1)));
}

/** Chance is spread over every category of the scale, used or not. */
export function gwetAc1(table: Table): number {
  const { rows, diagonal } = marginsOf(table);
  const steps = sum(rows);
  const chance = sum(rows.map((count) => (count / steps) * (1 - count / steps))) / (rows.length - 1);
  return (diagonal / steps - chance) / (1 - chance);
}
