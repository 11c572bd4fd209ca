/** A square table of how often category `row` met category `column`, stored row by row. */
export type Table = number[];

export function zeros(length: number): number[] {
  return new Array<number>(length).fill(0);
}

export function sum(values: number[]): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function categoriesOf(table: Table): number {
  return Math.sqrt(table.length);
}

export function cell(table: Table, row: number, column: number): number {
  return table[row * categoriesOf(table) + column] ?? 0;
}

export function addAt(values: number[] | Float64Array, index: number, amount: number): void {
  values[index] = (values[index] ?? 0) + amount;
}

export function addAll(into: number[] | Float64Array, values: number[], weight = 1): void {
  for (let index = 0; index < values.length; index++) addAt(into, index, weight * (values[index] ?? 0));
}

/** The totals of the rows, of the columns and of the diagonal. */
export function marginsOf(table: Table): { rows: number[]; columns: number[]; diagonal: number } {
  const categories = categoriesOf(table);
  const rows = zeros(categories);
  const columns = zeros(categories);
  let diagonal = 0;
  table.forEach((count, index) => {
    const row = Math.floor(index / categories);
    addAt(rows, row, count);
    addAt(columns, index % categories, count);
    if (row === index % categories) diagonal += count;
  });
  return { rows, columns, diagonal };
}

/**
 * Tabulates every ordered pair of choices made for the same step. `steps` comes from
 * `sharedSteps`, and `weightOf` says what one pair counts for, given how many people rated the step.
 */
export function pairTable(
  steps: readonly number[][],
  categories: number,
  weightOf: (raters: number) => number,
): Table {
  const table = zeros(categories ** 2);
  for (const counts of steps) {
    const raters = sum(counts);
    const weight = weightOf(raters);
    for (let row = 0; row < categories; row++) {
      for (let column = 0; column < categories; column++) {
        const partners = (counts[column] ?? 0) - Number(row === column);
        addAt(table, row * categories + column, weight * (counts[row] ?? 0) * partners);
      }
    }
  }
  return table;
}
