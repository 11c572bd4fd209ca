import { expect, it } from "vitest";
import { excerptHtml } from "./excerpt-html.ts";
import { typesetFormulas, visibleText } from "./testing/read-html.ts";

it("puts text and display maths on one line", () => {
  const html = excerptHtml("Solve\n\n$$x=1$$for a<b");
  expect(visibleText(html).replace(/ +/g, " ")).toBe("Solve x=1 for a<b");
  expect(html).not.toContain("display");
});

it("never cuts a formula, wherever the end falls", () => {
  const seen = new Set();
  for (let length = 180; length < 210; length++) {
    const html = excerptHtml(`${"w".repeat(length)} $a+b+c+d$ ${"more ".repeat(5000)}`);
    expect(visibleText(html)).toMatch(/^w+ ?(a\+b\+c\+d[ more]*)?…$/);
    seen.add(typesetFormulas(html).length);
  }
  expect(seen).toEqual(new Set([0, 1]));
});

it("names what cannot fit on a line", () => {
  expect(visibleText(excerptHtml("[asy]dot(A);[/asy]$$a\\\\b$$"))).toMatch(/^\[figure\] +\[formula\]$/);
});
