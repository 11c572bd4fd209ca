import { expect, test } from "vitest";
import { moveMarks } from "./move-marks.ts";

test.each([
  ["a step is put before it", "xabc", [-1, 2]],
  ["it is reworded", "aXc", [-1, 1]],
  ["it is deleted", "ac", [-1]],
  ["the solution ends before it", "a", [-1]],
])("a mark on a typed step goes where it belongs when %s", (_, after, firstErrors) => {
  const verdict = { firstErrors: [-1, 1], explanation: "Why" };
  expect(moveMarks(verdict, [..."abc"], [...after])).toEqual({ firstErrors, explanation: "Why" });
});
