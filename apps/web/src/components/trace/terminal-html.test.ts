import { expect, test } from "vitest";
import { codeHtml } from "../rich-text/colour-code.ts";
import { diffHtml, editLines } from "./diff-html.ts";
import { headAndTail } from "./head-and-tail.ts";
import { terminalHtml, terminalLines } from "./terminal-html.ts";

test("colour codes become styles, and other codes leave no trace", () => {
  const lines = terminalLines(
    "\x1b]0;title\x07\x1b[?2004l\x1b[1;31mFAILED\x1b(B\x1b[m  a\tb\x1b[K\r\n10%\r100%\r\n",
  );
  expect(terminalHtml(lines.join("\n"))).toBe(
    '<span class="ansi-fg ansi-bold" style="--fg:rgb(187, 0, 0);">FAILED</span>  a\tb\n100%\n',
  );
});

test("markup in output, code or a diff stays text", () => {
  const text = '<img src="x">';
  const all = [
    terminalHtml(`\x1b[32m${text}`),
    codeHtml(text, "html"),
    codeHtml(text, "none"),
    diffHtml(editLines(text, `${text}<b>`)),
  ];
  for (const html of all) expect(html.replace(/<\/?(?:span|mark)[^>]*>/g, "")).not.toMatch(/[<>]/);
});

test("the part of a line that changed is marked", () => {
  expect(diffHtml(editLines("int(x / y)", "int(x // y)"))).toContain("+int(x /<mark>/</mark> y)");
});

test("long output keeps its head and its tail, and counts what lies between", () => {
  const lines = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at).join("\n");
  expect(headAndTail(lines(1, 23))).toBeNull();
  expect(headAndTail(lines(1, 100))).toEqual({
    head: lines(1, 10),
    tail: lines(93, 100),
    count: 82,
    unit: "line",
  });
  expect(headAndTail("x".repeat(5000))).toMatchObject({ count: 3300, unit: "character" });
});
