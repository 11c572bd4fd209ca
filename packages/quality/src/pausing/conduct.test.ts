import { expect, test } from "vitest";
import { conductFlags, isImplausiblyFast } from "./conduct.ts";

test("work is too fast at over 100 characters a second, or in under two seconds", () => {
  expect(isImplausiblyFast(14_999, 1500)).toBe(true);
  expect(isImplausiblyFast(15_000, 1500)).toBe(false);
  expect(isImplausiblyFast(1999, 10)).toBe(true);
  expect(isImplausiblyFast(2000, 10)).toBe(false);
});

test.each([
  ["no work", [0, 0, 0, 0], []],
  ["too little work to tell", [9, 9, 9, 9], []],
  ["a share that could be bad luck", [20, 6, 20, 6], []],
  ["the same share kept up", [200, 60, 200, 60], ["fast", "gives-up"]],
  ["a tolerable share of much work", [5000, 900, 5000, 900], []],
  ["giving up alone", [10, 5, 10, 0], ["gives-up"]],
  ["speed in the few annotations that were timed", [1000, 0, 12, 10], ["fast"]],
])("flags for %s", (_, [annotations, giveUps, timed, tooFast], flags) => {
  expect(conductFlags({ annotations, giveUps, timed, tooFast })).toEqual(flags);
});
