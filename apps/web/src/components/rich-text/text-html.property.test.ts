import "katex/contrib/mhchem";
import fc from "fast-check";
import { expect, it } from "vitest";
import { excerptHtml } from "./excerpt-html.ts";
import { splitText } from "./split-text.ts";
import { visibleText } from "./testing/read-html.ts";
import { answerHtml, textHtml } from "./text-html.ts";

// No command below holds one of these, so each must be drawn as often as it was written.
const CONTENT = ["7", "9", "Q", "Y", "W", "中", "ب"];
const SYNTAX = [
  ..."$$$*_`#|-+>%&{}^[]()\\  \n\n\t\f\uE000\uE001",
  ...["$$", "\\(", "\\)", "\\[", "\\]", "**", "```", "\n\n", "\n- ", "\n7. ", "\n    ", "\n|-|-|\n", "\n## "],
  ...[
    "[asy]",
    "[/asy]",
    "\\begin{align}",
    "\\end{align}",
    "\\\\",
    "\\frac",
    "\\text{",
    "\\boxed{",
    "\\phantom{",
  ],
  "\n# Answer\n\n",
];
const MARKUP = [
  "<script>",
  "<img src=x onerror=a()>",
  '" onclick="a()',
  "![a](http://example.com/a.png)",
  "[a](javascript:a())",
  '[a](http://example.com "$x$")',
  "\\href{javascript:a()}{x}",
  "\\htmlStyle{position:fixed}{x}",
  "<!--",
];
const texts = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));
const settings = { seed: 20, numRuns: 3000 };

it("loses no letter or digit", () => {
  const content = (text) =>
    [...text]
      .filter((character) => CONTENT.includes(character))
      .sort()
      .join("");
  fc.assert(
    fc.property(texts([...CONTENT, ...CONTENT, ...SYNTAX]), (text) => {
      expect(
        splitText(text)
          .map((segment) => segment.source)
          .join(""),
      ).toBe(text);
      for (const html of [textHtml(text), answerHtml(text)]) {
        expect(content(visibleText(html))).toBe(content(text));
      }
    }),
    settings,
  );
});

it("lets no live HTML through", () => {
  const inert =
    /^(div|span|code|pre|details|summary|ul|ol|li|hr|em|strong|table|thead|tbody|tr|th|td|h3|h4|blockquote|svg|path|line|semantics|annotation|math|m(i|n|o|row|text|frac|s[a-z]+|t[a-z]+|padded|enclose|over|under))$/;
  fc.assert(
    fc.property(texts([...CONTENT, ...SYNTAX, ...MARKUP]), (text) => {
      const guidelines = textHtml(text, true).replace(
        /<a href="(https?|mailto):[^"<>]*" target="_blank" rel="[a-z ]+">|<\/a>/g,
        "",
      );
      const html = textHtml(text) + answerHtml(text) + excerptHtml(text) + guidelines;
      for (const [, name, attributes] of html.matchAll(/<\/?([^\s>]*)([^>]*)/g)) {
        expect(name).toMatch(inert);
        expect(attributes).not.toMatch(/<|\s(on\w+|href|src)=|url\(|fixed/);
      }
    }),
    { ...settings, numRuns: 1000 },
  );
});
