import { expect, test } from "vitest";
import { matchHtml } from "./match-html.ts";

const TEXT = `${"Far away. ".repeat(9)}We halve $\\frac{${"a+".repeat(40)}b}{2}$ and <then> stop. ${"Far away. ".repeat(9)}`;
const shown = (phrase) => matchHtml(TEXT, TEXT.indexOf(phrase), phrase.length);

test("a formula beside a match is typeset, though the excerpt would have cut it", () => {
  expect(shown("<then>")).toMatch(
    /^…<span class="rich-maths"[\s\S]* and <mark>&lt;then&gt;<\/mark> stop\. [\w. ]{29}…$/,
  );
});

test("a match inside a formula marks all of it", () => {
  expect(shown("frac")).toMatch(/^…[\w. ]+We halve <mark><span[\s\S]*<\/span><\/mark>…$/);
});
