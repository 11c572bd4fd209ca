import type { Archive } from "./archive.ts";

type NumberStyle = "plain" | "date" | "percent";

/** What the cells of every sheet refer to (ECMA-376, part 1, section 18). */
export interface Workbook {
  /** Hidden sheets are left out. */
  sheets: { name: string; path: string }[];
  sharedStrings: string[];
  /** By a cell's style index. */
  styles: NumberStyle[];
  datesFrom1904: boolean;
}

export const WORKBOOK_PATH = "xl/workbook.xml";

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const paths = new Map<string | undefined, string>();
  await archive.visit("xl/_rels/workbook.xml.rels", {
    open(name, { Id, Target }) {
      if (name === "Relationship" && Target)
        paths.set(Id, Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`);
    },
  });
  const sheets: Workbook["sheets"] = [];
  let datesFrom1904 = false;
  await archive.visit(WORKBOOK_PATH, {
    open(name, attributes) {
      if (name === "workbookPr") datesFrom1904 = /^(?:1|true)$/.test(attributes.date1904 ?? "");
      if (name !== "sheet" || /hidden/i.test(attributes.state ?? "")) return;
      const path = paths.get(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1]);
      if (path) sheets.push({ name: attributes.name ?? path, path });
    },
  });
  return {
    sheets,
    datesFrom1904,
    sharedStrings: await readSharedStrings(archive),
    styles: await readStyles(archive),
  };
}

async function readSharedStrings(archive: Archive): Promise<string[]> {
  const texts: string[] = [];
  let current = "";
  let inText = false;
  let inPhoneticRun = false;
  await archive.visit("xl/sharedStrings.xml", {
    open(name) {
      inPhoneticRun ||= name === "rPh";
      inText = name === "t" && !inPhoneticRun;
    },
    text(text) {
      if (inText) current += text;
    },
    close(name) {
      inText = false;
      if (name === "rPh") inPhoneticRun = false;
      if (name !== "si") return;
      texts.push(current);
      current = "";
    },
  });
  return texts;
}

async function readStyles(archive: Archive): Promise<NumberStyle[]> {
  const codes = new Map<number, string>();
  const styles: NumberStyle[] = [];
  let inCellStyles = false;
  await archive.visit("xl/styles.xml", {
    open(name, { numFmtId, formatCode }) {
      if (name === "numFmt") codes.set(Number(numFmtId), formatCode ?? "");
      if (name === "cellXfs") inCellStyles = true;
      if (name === "xf" && inCellStyles) styles.push(styleOf(Number(numFmtId), codes.get(Number(numFmtId))));
    },
    close(name) {
      if (name === "cellXfs") inCellStyles = false;
    },
  });
  return styles;
}

function styleOf(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if (id === 9 || id === 10) return "percent";
    return (id >= 14 && id <= 22) || (id >= 45 && id <= 47) ? "date" : "plain";
  }
  const symbols = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|\\./g, "");
  if (symbols.includes("%")) return "percent";
  return /[dmyhs]/i.test(symbols) ? "date" : "plain";
}
