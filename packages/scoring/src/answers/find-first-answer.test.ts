import { expect, test } from "vitest";
import { findFirstAnswer } from "./find-first-answer.ts";

test.each([
  [
    "a result that ends a clause",
    ["Try 220 + 1 first.", "So x = 220 + y.", "Then $6a = 220$.", "\\boxed{220}"],
    2,
  ],
  ["no part of a longer number", ["It is 2200.", "It is 220.5.", "The answer is 220."], 2],
  [
    "a short answer only where it is called one",
    ["So n = 3.", "The answer should be 3, I think.", "\\boxed{3}"],
    1,
  ],
  ["one that the problem mentions, likewise", ["The sum is 990.", "\\boxed{990}"], 1],
  ["Chinese", ["先算 120 的一半。", "总数是120。", "\\boxed{120}"], 1],
  ["nothing in a solution that was cut off", ["So x = 220.", "Wait, but"], null],
])("finds %s", (_, steps, expected) => {
  expect(findFirstAnswer("Six trees bear 990 apples.", steps)).toBe(expected);
});
