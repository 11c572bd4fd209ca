import { describe, expect, it } from "vitest";
import { countTypesetting } from "./testing/count-typesetting.ts";
import { publicTexts, readRecords, stringsUnder } from "./testing/public-texts.ts";
import { typesetFormulas } from "./testing/read-html.ts";
import { answerHtml, textHtml } from "./text-html.ts";

const folder = process.env.STEPMARK_PUBLIC_DATA;
const strings = (file, key) => stringsUnder(readRecords(folder, file), new Set([key]));

describe.skipIf(!folder)("on the public files", () => {
  it("typesets at least 99.8% of formulas, even if every stray command is a missed one", () => {
    const { typeset, failed, stray } = countTypesetting(publicTexts(folder).flatMap(([, texts]) => texts));
    expect(typeset).toBeGreaterThan(50_000);
    expect(typeset / (typeset + failed + stray)).toBeGreaterThanOrEqual(0.998);
  });

  it("leaves no LaTeX in a MATH-500 answer", () => {
    const answers = strings("math500.jsonl", "answer").filter((answer) => answer.includes("\\"));
    expect(answers.length).toBeGreaterThan(100);
    expect(answers.filter((answer) => typesetFormulas(answerHtml(answer)).length === 0)).toEqual([]);
  });

  it("sets no price in an airline conversation as maths", () => {
    const messages = strings("tau-bench-airline.json", "content").filter((text) => text.includes("$"));
    expect(messages.length).toBeGreaterThan(500);
    expect(messages.flatMap((text) => typesetFormulas(textHtml(text)))).toEqual([]);
  });
});
