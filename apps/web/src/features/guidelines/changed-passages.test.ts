import { expect, test } from "vitest";
import { changedPassages } from "./changed-passages.ts";

const marks = { added: "+", removed: "-" };
const spelled = (before, after) =>
  changedPassages(before, after).map(({ heading, pieces }) => [
    heading,
    pieces.map(({ text, change }) => (change ? `[${marks[change]}${text}]` : text)).join(""),
  ]);

test("only the changed passage is given, under its heading and with its changed words marked", () => {
  const text = (rating) =>
    `# Rules\n\nRead it all.\n\n## Rounding\n\nA rounding slip is ${rating}.\n\nThanks.`;
  expect(spelled(text("neutral"), text("negative"))).toEqual([
    ["Rounding", "A rounding slip is [-neutral][+negative]."],
  ]);
});

test("added and removed lines are given whole, also at the end of the text", () => {
  expect(spelled("One.\nTwo.\nThree.", "Two.\nThree.\n\nFour.")).toEqual([
    [null, "[-One.]"],
    [null, "[+Four.]"],
  ]);
});

test("a rewritten line is shown as old and new, not as scraps", () => {
  expect(spelled("Check the sum twice.", "Ignore the units entirely.")).toEqual([
    [null, "[-Check the sum twice.]\n[+Ignore the units entirely.]"],
  ]);
});

test("a formula is kept or replaced whole, even over several lines", () => {
  const text = (power) => `Accept $a + b$ and also $$x^${power} +\n1$$ as they stand.`;
  expect(spelled(text(2), text(3))).toEqual([
    [null, "Accept $a + b$ and also [-$$x^2 +\n1$$][+$$x^3 +\n1$$] as they stand."],
  ]);
});
