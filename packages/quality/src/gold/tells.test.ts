import { expect, it } from "vitest";
import { findGoldGiveaways } from "./tells.ts";

function tasks(count, withAnswer, stepCount = 4) {
  return Array.from({ length: count }, (_, index) => ({
    problem: "p",
    expectedAnswer: index < withAnswer ? "1" : null,
    steps: Array(stepCount).fill({ text: "a step" }),
  }));
}

it("finds a gap that is too wide for chance, and lets a small sample's pass", () => {
  expect(findGoldGiveaways(tasks(40, 16), tasks(200, 180))).toEqual([
    "40% of the gold has an expected answer, against 90% of the real work.",
  ]);
  expect(findGoldGiveaways(tasks(5, 3), tasks(200, 180))).toEqual([]);
});

it.each([
  ["shows thinking", { steps: [{ text: "a step", isThinking: true }] }],
  ["shows thinking", { steps: [{ text: "a step", thinking: "Hm." }] }],
  ["has pictures", { images: [{ url: "/a" }] }],
  ["has a final patch", { patch: "+x" }],
  ["defines its tools", { tools: [{ name: "bash" }] }],
])("finds that only the real work %s", (trait, more) => {
  const work = tasks(20, 0, 1).map((task) => ({ ...task, ...more }));
  expect(findGoldGiveaways(tasks(2, 0, 1), work)).toEqual([
    `0% of the gold ${trait}, against 100% of the real work.`,
  ]);
});

it("finds gold that is much shorter than the work", () => {
  expect(findGoldGiveaways(tasks(10, 0, 3), tasks(50, 0, 9))).toEqual([
    "Gold typically has 3 steps, and real work 9.",
  ]);
});
