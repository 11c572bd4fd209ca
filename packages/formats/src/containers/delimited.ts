import { UserError } from "@stepmark/core";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseSync } from "csv-parse/sync";
import { cutOff, damaged, recordTooLarge } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";
import type { Container, ContainerContext, Note } from "./container.ts";
import type { Texts } from "./decode.ts";
import { findHeader, withBestHeader } from "./find-header.ts";
import { type Grid, type GridRow, hasContent, MAX_CELLS, readTable } from "./table-rows.ts";

const DELIMITERS = new Map([
  [",", "CSV"],
  [";", "CSV, semicolons"],
  ["\t", "TSV"],
  ["|", "CSV, vertical bars"],
]);

const MAYBE_THOUSANDS = /^-?[1-9]\d{0,2}[.,]\d{3}$/;

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ignore_last_delimiters: MAX_CELLS,
};

export function openDelimited(
  head: string,
  texts: Texts,
  context: ContainerContext,
): Omit<Container, "progress"> {
  const best = withBestHeader(
    Array.from(DELIMITERS, ([delimiter, name]) => {
      const sampling = { skip_records_with_error: true, skip_records_with_empty_values: true, to: 200 };
      const rows = parseSync(head, { ...LENIENT, ...sampling, delimiter });
      return { delimiter, name, rows, header: findHeader(rows, context) };
    }),
  );
  if (!best) {
    throw new UserError(
      "unsupported-file",
      "The file is neither JSON nor a table with a header. Import JSON Lines, JSON, CSV, TSV, xlsx or Parquet.",
    );
  }
  const { delimiter, name, rows } = best;
  const cells = rows[best.header.index] ?? [];
  // People who type a space after each separator of the header do so in the rows too.
  const ltrim = cells.slice(1).every((cell) => cell.startsWith(" ")) && cells.length > 1;
  const grid = readGrid(texts, { ...LENIENT, delimiter, ltrim });
  const hasDecimalCommas =
    delimiter === ";" &&
    !rows.flat().some((cell) => /^-?\d+\.\d+$/.test(cell) && !MAYBE_THOUSANDS.test(cell));
  return {
    name,
    batches: readTable(hasDecimalCommas ? withDecimalPoints(grid, context.note) : grid, true, context),
  };
}

async function* readGrid(texts: Texts, options: Options): Grid {
  let rows: GridRow[] = [];
  let count = 0;
  const parser = parse({
    ...options,
    max_record_size: LIMITS.recordCharacters,
    on_record: (cells: string[]) => {
      rows.push({ number: ++count, cells });
      return null;
    },
  });
  // Errors arrive through the callbacks below.
  parser.on("error", () => {});
  const feed = async (text: string | null): Promise<GridRow[]> => {
    const error = await new Promise((resolve) =>
      text === null ? parser.end(resolve) : parser.write(text, resolve),
    );
    if (error) throw toUserError(error, `row ${count + 1}`);
    const batch = rows.filter(hasContent);
    rows = [];
    return batch;
  };
  for await (const text of texts) yield await feed(text);
  yield await feed(null);
}

function toUserError(error: unknown, place: string): UserError {
  const code = error instanceof CsvError ? error.code : null;
  if (code === "CSV_MAX_RECORD_SIZE") return recordTooLarge(place);
  if (code === "CSV_QUOTE_NOT_CLOSED") return cutOff(`a quotation mark in ${place} is never closed`);
  return damaged(`table at ${place}`, error);
}

/** Spreadsheets separate cells with semicolons in locales that write decimals with a comma. */
async function* withDecimalPoints(grid: Grid, note: Note): Grid {
  for await (const rows of grid) {
    for (const row of rows) {
      row.cells = row.cells.map((cell) => {
        if (MAYBE_THOUSANDS.test(cell)) {
          note(
            "thousands",
            `Row ${row.number} has "${cell}", which may show decimals or thousands. Such cells were kept as written.`,
          );
          return cell;
        }
        if (!/^-?\d+,\d+(?:e[+-]?\d+)?$/i.test(cell)) return cell;
        const number = cell.replace(",", ".");
        note(
          "decimal commas",
          `Commas in numbers were read as decimal points: "${cell}" in row ${row.number} is ${number}.`,
        );
        return number;
      });
    }
    yield rows;
  }
}
