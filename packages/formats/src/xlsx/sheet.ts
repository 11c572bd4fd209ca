import { DAY_MS } from "@stepmark/core";
import type { Note } from "../containers/container.ts";
import { type GridRow, hasContent, MAX_CELLS } from "../containers/table-rows.ts";
import { recordTooLarge } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";
import type { XmlVisitor } from "./archive.ts";
import type { Workbook } from "./workbook.ts";

interface Cell {
  column: number;
  type: string | undefined;
  style: number;
  value: string;
  formula: string;
}

/** Calls `onRow` for each non-empty row, with its cells as text, as a CSV file would hold them. */
export function sheetVisitor(workbook: Workbook, note: Note, onRow: (row: GridRow) => void): XmlVisitor {
  let row: GridRow = { number: 0, cells: [] };
  let cell: Cell = { column: -1, type: undefined, style: 0, value: "", formula: "" };
  let inside = "";
  let characters = 0;
  const count = (text: string): void => {
    characters += text.length;
    if (characters > LIMITS.recordCharacters) throw recordTooLarge(`row ${row.number}`);
  };
  return {
    open(name, { r, t, s }) {
      inside = name;
      if (name === "row") {
        row = { number: Number(r) || row.number + 1, cells: [] };
        cell.column = -1;
        characters = 0;
      } else if (name === "c") {
        cell = {
          column: r ? columnOf(r) : cell.column + 1,
          type: t,
          style: Number(s ?? 0),
          value: "",
          formula: "",
        };
      }
    },
    text(text) {
      count(text);
      if (inside === "v" || inside === "t") cell.value += text;
      else if (inside === "f") cell.formula += text;
    },
    close(name) {
      inside = "";
      if (name === "row" && hasContent(row)) onRow(row);
      if (name !== "c") return;
      if (cell.column < 0 || cell.column >= MAX_CELLS)
        throw new Error(`row ${row.number} has a cell outside the sheet`);
      if (cell.type === "e" && cell.value !== "#N/A")
        row.error = `has the error ${cell.value} in column ${cell.column + 1}`;
      const text = textOf(cell, workbook, (date) =>
        note(
          "dates",
          `Row ${row.number} holds the date ${date}. Check that the spreadsheet did not make it from an answer such as 1/2.`,
        ),
      );
      if (cell.type === "s") count(text);
      while (text && row.cells.length <= cell.column) row.cells.push("");
      if (text) row.cells[cell.column] = text;
    },
  };
}

function columnOf(reference: string): number {
  const letters = /^[A-Z]*/.exec(reference)?.[0] ?? "";
  return [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function textOf(
  { type, style, value, formula }: Cell,
  workbook: Workbook,
  onDate: (date: string) => void,
): string {
  // Scripts save a text that starts with "=" as a formula with no cached value, so restore the text.
  if (value === "") return formula && type !== "str" ? `=${formula}` : "";
  if (type === "b") return String(value === "1");
  if (type === "e" && value === "#N/A") return "";
  if (type !== undefined && type !== "n") {
    const text = type === "s" ? workbook.sharedStrings[Number(value)] : value;
    if (text === undefined) throw new Error("a cell refers to a text that is not there");
    return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    );
  }
  // Excel shows 15 digits, and stores the binary noise beyond them.
  const shown = (number: number): string => String(Number(number.toPrecision(15)));
  if (workbook.styles[style] === "percent") return `${shown(Number(value) * 100)}%`;
  if (workbook.styles[style] !== "date") return /^-?\d+$/.test(value) ? value : shown(Number(value));
  const start = workbook.datesFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const date = new Date(start + Math.round(Number(value) * DAY_MS))
    .toISOString()
    .replace(/(?:T00:00:00)?\.000Z$|Z$/, "");
  onDate(date);
  return date;
}
