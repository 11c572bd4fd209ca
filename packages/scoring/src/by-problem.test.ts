import { expect, it } from "vitest";
import { byProblem } from "./by-problem.ts";

const sizes = (...ids) => [...byProblem(ids.map((problemId) => ({ problemId })))].map((rows) => rows.length);

it("yields each problem's rows together", () => {
  expect(sizes(4, 4, 1, 2, 2, 2)).toEqual([2, 1, 3]);
  expect(sizes()).toEqual([]);
});

it("refuses rows that are not ordered by problem", () => {
  expect(() => sizes(1, 2, 1)).toThrow("problem 1 are not together");
});
