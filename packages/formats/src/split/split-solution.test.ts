import { SPLIT_MODES } from "@stepmark/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSolution } from "./split-solution.ts";

const split = (text, mode = "auto") => splitSolution(text, mode).map((step) => step.text);

test.each([
  ["auto", "a\nb\r\n \r\nc", ["a\nb", "c"]],
  ["auto", "a\nb\n", ["a", "b"]],
  [
    "auto",
    "Plan.\nStep 1: a\n\nb\n**Step 2:** c\n### Step 3\nd",
    ["Plan.", "Step 1: a\n\nb", "**Step 2:** c", "### Step 3\nd"],
  ],
  ["auto", "Step 1: a. Step 2: b, as in step 1: c.", ["Step 1: a.", "Step 2: b, as in step 1: c."]],
  ["auto", "a\n\n# Answer\n\n7", ["a", "# Answer\n\n7"]],
  ["lines", "a\nb\n\nc", ["a", "b", "c"]],
  ["lines", "Tea is $5.\nCake is $7.\nSo $12 in all.", ["Tea is $5.", "Cake is $7.", "So $12 in all."]],
  ["lines", "It costs 5$ today.\nThen $x$ is 2.", ["It costs 5$ today.", "Then $x$ is 2."]],
  ["lines", "An unclosed \\[ mark\nchanges nothing", ["An unclosed \\[ mark", "changes nothing"]],
  ["lines", "a \\\\[2pt]\nb \\[x\\]", ["a \\\\[2pt]", "b \\[x\\]"]],
  ["blank-lines", "Step 1: a\nStep 2: b\n\nc", ["Step 1: a\nStep 2: b", "c"]],
  ["markers", "a\n\nb", ["a\n\nb"]],
  ["none", "<think>a</think>\n\nb\n", ["<think>a</think>\n\nb"]],
])("%s cuts %j", (mode, text, steps) => {
  expect(split(text, mode)).toEqual(steps);
});

const BLOCKS = [
  "$$\na\n\nb\n$$",
  "\\[\na \\\\[2pt]\n\nb\n\\]",
  "\\(a\n+ b\\)",
  "$a\n+ b$",
  "\\begin{array}{c}\n\\begin{array}{c}\na\n\\end{array}\n\nb\n\\end{array}",
  "```python\nx = '$'\n\nStep 1: y\nStep 2: </think>\n```",
  "````\n```\n\n```\n````",
  "| a | b |\n|---|---|\n| 1 | $2 |",
  "a | b\n--- | ---\n1 | 2",
  "[asy]\ndraw(a);\n\ndraw(b);\n[/asy]",
];

test("no cut falls inside a formula, a table or code", () => {
  const parts = fc.array(fc.constantFrom(...BLOCKS, "Some words.", "It costs \\$5."), { minLength: 2 });
  fc.assert(
    fc.property(parts, fc.constantFrom("auto", "lines", "blank-lines"), (texts, mode) => {
      expect(split(texts.join("\n\n"), mode)).toEqual(texts);
    }),
    { seed: 1 },
  );
});

test("a think section is split by itself, with or without its opening tag", () => {
  const steps = [{ text: "a", extra: { think: true } }, { text: "b", extra: { think: true } }, { text: "c" }];
  expect(splitSolution("<think>\na\n\nb\n</think>c", "auto")).toEqual(steps);
  expect(splitSolution("a\n\nb</think>\nc", "auto")).toEqual(steps);
});

test("in thinking, auto cuts at markers only where they lay it out", () => {
  const recap = "a\n\nb\n\nc, so I will write\nStep 1: d\nStep 2: e";
  expect(split(`<think>${recap}</think>`)).toEqual(["a", "b", "c, so I will write\nStep 1: d\nStep 2: e"]);
  expect(split(recap).at(-1)).toBe("Step 2: e");
  expect(split(`<think>Step 1: a\nStep 2: b${"\n\nc".repeat(20)}</think>`)).toHaveLength(21);
  expect(split("<think>a\nStep 1: b\n\nc\nStep 2: d</think>")).toEqual(["a", "Step 1: b\n\nc", "Step 2: d"]);
});

test("splitting loses nothing but white space, and makes no empty step", () => {
  const marks = [
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "$",
    "$$",
    "\\[",
    "\\]",
    "```",
    "|",
    "---",
    "# ",
    "Step 1:",
    "a.",
    "\\",
    "5",
  ];
  const texts = fc.array(fc.oneof(fc.constantFrom(...marks), fc.string({ unit: "binary", maxLength: 3 })), {
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(texts, fc.constantFrom(...SPLIT_MODES), (pieces, mode) => {
      const steps = split(pieces.join(""), mode);
      expect(steps.join("").replace(/\s/g, "")).toBe(pieces.join("").replace(/\s/g, ""));
      expect(steps).not.toContain("");
    }),
    { seed: 2, numRuns: 2000 },
  );
});
