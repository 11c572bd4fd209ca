// Usage: STEPMARK_PUBLIC_DATA=folder npx tsx bench/typesetting.ts
import { countTypesetting } from "../apps/web/src/components/rich-text/testing/count-typesetting.ts";
import { publicTexts } from "../apps/web/src/components/rich-text/testing/public-texts.ts";
import { textHtml } from "../apps/web/src/components/rich-text/text-html.ts";

const HOSTILE = [
  "$",
  "${",
  "$x$ ",
  "$1 ",
  "\\(",
  "\\[ ",
  "\\boxed{",
  "\\begin{array}",
  "[asy]",
  "` ``",
  "**a ",
  "- ",
  " ",
  "|a|b|\n|-|-|\n",
  `$$\\begin{matrix}${"&".repeat(2000)}${"\\\\".repeat(2000)}\\end{matrix}$$`,
  `$${"\\boxed{".repeat(25)}x${"}".repeat(25)}$ `,
];

function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(2)}%`;
}

function printCoverage(folder: string): void {
  const sets = publicTexts(folder);
  sets.push(["All", sets.flatMap(([, texts]) => texts)]);
  const rows = sets.map(([name, texts]) => {
    const start = performance.now();
    const { typeset, failed, stray } = countTypesetting(texts);
    return {
      name,
      texts: texts.length,
      formulas: typeset + failed,
      failed,
      typeset: percent(typeset, typeset + failed),
      stray,
      "with strays": percent(typeset, typeset + failed + stray),
      "ms a text": Number(((performance.now() - start) / texts.length).toFixed(2)),
    };
  });
  console.table(rows);
}

function millisecondsFor(unit: string, length: number): number {
  const text = `${unit.repeat(Math.floor(length / unit.length))}x`;
  const start = performance.now();
  textHtml(text);
  return Math.round(performance.now() - start);
}

const folder = process.env.STEPMARK_PUBLIC_DATA;
if (folder) printCoverage(folder);
else console.log("Set STEPMARK_PUBLIC_DATA to the folder of public files to count typeset formulas.");

console.table(
  HOSTILE.map((unit) => ({
    repeated: unit.slice(0, 20),
    "ms for 12,000 characters": millisecondsFor(unit, 12_000),
    "ms for 48,000": millisecondsFor(unit, 48_000),
  })),
);
