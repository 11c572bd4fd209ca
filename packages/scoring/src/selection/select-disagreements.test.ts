import { expect, it } from "vitest";
import { selectDisagreements } from "./select-disagreements.ts";

const rows = [
  { id: "agrees", firstError: 1, stepScores: [0.9, 0.1, 0.99] },
  { id: "unscored", firstError: 0 },
  { id: "misses", firstError: 0, stepScores: [0.75, 0.01] },
  { id: "doubts", firstError: -1, stepScores: [0.4, null, 0.125] },
  { id: "judge", firstError: 3, predictedFirstError: 2 },
];

it("ranks disputes by the scorer's confidence, up to the first error", () => {
  expect(selectDisagreements(rows, { count: 9 })).toMatchObject([
    { id: "judge", predicted: 2, step: 2, strength: 1 },
    { id: "doubts", predicted: 0, step: 2, strength: 0.875 },
    { id: "misses", predicted: 1, step: 0, strength: 0.75 },
  ]);
});

it("follows the threshold and the count", () => {
  expect(selectDisagreements(rows, { count: 2, threshold: 0.11 }).map(({ id }) => id)).toEqual([
    "judge",
    "misses",
  ]);
});
