import { expect, test } from "vitest";
import { simulateHolding } from "./testing/simulate-holding.ts";
import { lastVouchingAnswer } from "./vouched-work.ts";

const vouched = (answers) =>
  lastVouchingAnswer(
    [...answers].map((each) => each === "+"),
    0.75,
  );

// An agreement is worth ln(0.75 / 0.45) = 0.51, so it takes seven to reach 3.5.
test("seven agreements in a row vouch for the work before them, and six for nothing", () => {
  expect(vouched("")).toBe(-1);
  expect(vouched("++++++-------")).toBe(-1);
  expect(vouched("+++++++-------")).toBe(0);
  expect(vouched("++++++++++-------")).toBe(3);
});

test("a lucky run in a careless record vouches for nothing", () => {
  expect(vouched("-----+++++++-------")).toBe(-1);
});

test("someone careless from the start leaves nothing counted in 95 runs of 100", () => {
  const runs = simulateHolding(0, 2000);
  expect(runs.filter(({ careless }) => careless === 0).length / runs.length).toBeGreaterThan(0.95);
});

test("someone who turns careless keeps most of their good work, and seldom any of the rest", () => {
  const runs = simulateHolding(300, 2000);
  expect(runs.reduce((sum, { good }) => sum + good, 0) / runs.length).toBeGreaterThan(200);
  expect(runs.filter(({ careless }) => careless === 0).length / runs.length).toBeGreaterThan(0.9);
});
