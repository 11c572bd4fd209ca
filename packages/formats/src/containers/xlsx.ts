import type { InputFile } from "../contract.ts";
import { emptyFile } from "../file-errors.ts";
import { openArchive } from "../xlsx/archive.ts";
import { sheetVisitor } from "../xlsx/sheet.ts";
import { readWorkbook } from "../xlsx/workbook.ts";
import type { Container, ContainerContext, Note } from "./container.ts";
import { findHeader, HEADER_ROWS, type Header, withBestHeader } from "./find-header.ts";
import { peek, totalLength } from "./peek.ts";
import { type Grid, type GridRow, readTable } from "./table-rows.ts";

const SHEETS_TRIED = 20;

/**
 * Reads the sheet whose header scores highest. The first wins a tie.
 * read-excel-file 9.3 holds a whole sheet (392 MB against 178 MB for 200,000 short rows) with no limit on
 * unpacking. It also reads an error cell as empty, and 50% as 0.5.
 */
export async function openXlsx(files: InputFile[], context: ContainerContext): Promise<Container> {
  const archive = openArchive(files);
  const workbook = await readWorkbook(archive);
  let progress = 0;
  async function* readSheet(path: string, note: Note): Grid {
    const rows: GridRow[] = [];
    for await (progress of archive.stream(
      path,
      sheetVisitor(workbook, note, (row) => rows.push(row)),
    )) {
      if (rows.length > 0) yield rows.splice(0);
    }
  }

  const candidates: { name: string; path: string; header: Header | undefined }[] = [];
  for (const sheet of workbook.sheets.slice(0, SHEETS_TRIED)) {
    const grid = readSheet(sheet.path, () => {});
    const { head } = await peek(grid, (batches) => totalLength(batches) >= HEADER_ROWS);
    await grid.return();
    const rows = head.flat().map((row) => row.cells);
    if (rows.length > 0) candidates.push({ ...sheet, header: findHeader(rows, context) });
  }
  const best = withBestHeader(candidates) ?? candidates[0];
  if (!best) throw emptyFile();
  if (workbook.sheets.length > 1) {
    context.note(
      "sheets",
      `Of the workbook's ${workbook.sheets.length} sheets, only "${best.name}" was read.`,
    );
  }
  return {
    name: "Excel workbook",
    progress: () => progress,
    batches: readTable(readSheet(best.path, context.note), false, context),
  };
}
