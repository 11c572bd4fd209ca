import { marginsOf, sum, type Table } from "./table.ts";

/**
 * Unweighted kappa for two people, one in the rows and one in the columns. Cohen (1960), "A coefficient of
 * agreement for nominal scales", Educational and Psychological Measurement 20.
 */
export function cohenKappa(table: Table): number {
  const { rows, columns, diagonal } = marginsOf(table);
  const steps = sum(rows);
  const chance = sum(rows.map((count, category) => count * (columns[category] ?? 0))) / steps ** 2;
  return (diagonal / steps - chance) / (1 - chance);
}
