import { strToU8, zipSync } from "fflate";

/** A cell's value, or its attributes and content as XML. */
type Cell = string | number | boolean | null | { xml: string };

/** A small workbook laid out as Excel does it. Style 1 is a date and style 2 a percentage. */
export function workbook(sheets: Record<string, Cell[][]>): Uint8Array {
  const shared: string[] = [];
  const cellXml = (cell: Cell, reference: string) => {
    if (cell === null) return "";
    if (typeof cell === "object") return `<c r="${reference}" ${cell.xml}</c>`;
    if (typeof cell !== "string")
      return `<c r="${reference}"${typeof cell === "boolean" ? ' t="b"' : ""}><v>${Number(cell)}</v></c>`;
    shared.push(
      `<si><t>${cell.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\r", "_x000D_")}</t></si>`,
    );
    return `<c r="${reference}" t="s"><v>${shared.length - 1}</v></c>`;
  };
  const rowXml = (cells: Cell[], row: number) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, `${"ABCDEFGH"[column]}${row + 1}`)).join("")}</row>`;
  const each = (spell: (name: string, index: number) => string) => Object.keys(sheets).map(spell).join("");
  const parts: Record<string, string> = {};
  for (const [index, rows] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/sheet${index}.xml`] =
      `<worksheet><sheetData>${rows.map(rowXml).join("")}</sheetData></worksheet>`;
  }
  parts["xl/workbook.xml"] =
    `<workbook><sheets>${each((name, index) => `<sheet name="${name}" r:id="r${index}"/>`)}</sheets></workbook>`;
  parts["xl/_rels/workbook.xml.rels"] =
    `<Relationships>${each((_, index) => `<Relationship Id="r${index}" Target="worksheets/sheet${index}.xml"/>`)}</Relationships>`;
  parts["xl/sharedStrings.xml"] = `<sst>${shared.join("")}</sst>`;
  parts["xl/styles.xml"] =
    '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="9"/></cellXfs></styleSheet>';
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), {
    mtime: "2020-01-02",
  });
}
