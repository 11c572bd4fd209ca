import { UserError } from "@stepmark/core";
import { normaliseName } from "../column-names.ts";
import type { BadRow, Batches, ContainerContext, Row } from "./container.ts";
import { findHeader, HEADER_ROWS } from "./find-header.ts";
import { peek, totalLength } from "./peek.ts";

export interface GridRow {
  /** The row number that a spreadsheet shows, from 1. */
  number: number;
  cells: string[];
  /** Set where a cell holds a spreadsheet error, which makes the row invalid. */
  error?: string;
}
export type Grid = AsyncGenerator<GridRow[], void>;

/** Excel's own limit. */
export const MAX_CELLS = 16_384;

const LONGEST_NAME = 200;

export function hasContent(row: GridRow): boolean {
  return row.cells.some((cell) => cell.trim());
}

/** With `fixedWidth`, a row with too few cells is invalid, since a CSV file writes its empty cells too. */
export async function* readTable(grid: Grid, fixedWidth: boolean, context: ContainerContext): Batches {
  const { head, all } = await peek(grid, (batches) => totalLength(batches) >= HEADER_ROWS);
  const top = head.flat().slice(0, HEADER_ROWS);
  const header = headerOf(top, context);
  if (!header) return;
  const names = columnNames(header, context);
  const width = header.cells.findLastIndex((cell) => cell.trim()) + 1;

  const toRow = ({ number, cells, error }: GridRow): Row | BadRow => {
    const place = `row ${number}`;
    if (error) return { place, cause: error };
    if (fixedWidth && (cells.length < width || cells.slice(names.length).some((cell) => cell.trim()))) {
      const why = cells.length < width ? "the row is cut off, or a line break" : "a separator";
      return {
        place,
        cause: `has ${cells.length} cells where the header has ${width}: ${why} in a text is not in quotes`,
      };
    }
    const entries = Array.from({ length: Math.max(names.length, cells.length) }, (_, index) => {
      const cell = readCell(cells[index] ?? "", place, context);
      return [names[index] || `column ${index + 1}`, cell] as const;
    });
    return {
      place,
      value: Object.fromEntries(entries.filter(([, cell], index) => cell !== null || names[index])),
    };
  };
  // Files that were joined repeat their header.
  const isHeader = ({ cells }: GridRow): boolean =>
    header.cells.every((name, index) => normaliseName(cells[index] ?? "") === normaliseName(name));
  for await (const rows of all)
    yield rows.filter((row) => row.number > header.number && !isHeader(row)).map(toRow);
}

/** Where the likeliest row has a long text and no known name, it is a record, and the columns get numbers. */
function headerOf(top: GridRow[], context: ContainerContext): GridRow | undefined {
  const cells = top.map((row) => row.cells);
  const row = top[findHeader(cells, context)?.index ?? 0];
  if (row?.cells.some((cell) => cell.length > LONGEST_NAME) && !row.cells.some(context.isKnownColumn)) {
    context.note("header", 'The table seems to have no header, so its columns are "column 1" and so on.');
    return { number: 0, cells: row.cells.map((_, index) => `column ${index + 1}`) };
  }
  if (row && row !== top[0])
    context.note("header", `Row ${row.number} was taken as the header, and the rows above it were left out.`);
  return row;
}

function readCell(cell: string, place: string, { note }: ContainerContext): string | null {
  if (cell !== "nan" && cell !== "NaN") return cell.trim() ? cell.replace(/\r\n?/g, "\n") : null;
  note("NaN", `Cells that say "${cell}", as one in ${place} does, were read as empty.`);
  return null;
}

function columnNames(header: GridRow, { isKnownColumn }: ContainerContext): string[] {
  const seen = new Set<string>();
  return header.cells.map((cell, index) => {
    const name = cell.trim();
    const repeats = name !== "" && seen.has(normaliseName(name));
    seen.add(normaliseName(name));
    if (repeats && isKnownColumn(name)) {
      throw new UserError(
        "ambiguous-columns",
        `Row ${header.number} has two columns called "${name}". Rename one.`,
      );
    }
    return repeats ? `${name} (column ${index + 1})` : name;
  });
}
