import { expect, test } from "vitest";
import { findAgreedSteps } from "./agreed-steps.ts";

const labels = (...steps) => ({
  steps: steps.map((step) => (typeof step === "number" ? { rating: step } : step)),
  finishReason: steps.some((step) => (step.rating ?? step) === -1) ? "found_error" : "solution",
});
const ratings = ({ labels }) => labels.steps.map(({ rating }) => rating);

test("a step is agreed when every verdict labels it alike, and keeps its rating where only a tag differs", () => {
  const found = findAgreedSteps(
    [
      labels({ rating: 1, tags: ["a", "b"] }, -1, 0, { rating: 1, tags: ["a"] }, { rating: 1, tags: [] }),
      labels({ rating: 1, tags: ["b", "a"], comment: "Fine." }, 1, 1, 1, 1),
      { steps: [], finishReason: "give_up" },
    ],
    5,
  );
  expect([[...found.agreed], found.disputed]).toEqual([
    [0, 4],
    [1, 2, 3],
  ]);
  expect(ratings(found)).toEqual([1, null, null, 1, 1]);
});

test("a step that only one reached is in dispute, and one that nobody reached is not", () => {
  expect(findAgreedSteps([labels(1, -1), labels(1, 1, -1)], 5).disputed).toEqual([1, 2]);
});

test("one person's labels are filled in only round the steps that they doubt", () => {
  expect(ratings(findAgreedSteps([labels(1, 1)], 2))).toEqual([null, null]);
  expect(ratings(findAgreedSteps([labels(1, { rating: 1, unsure: true })], 2))).toEqual([1, null]);
});
