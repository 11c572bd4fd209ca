import fc from "fast-check";
import { expect, test } from "vitest";
import { proportion, wilson } from "./wilson.ts";

test("each end is the proportion from which the count lies z standard errors away", () => {
  const counts = fc.tuple(fc.integer({ min: 1, max: 5000 }), fc.integer({ min: 1, max: 5000 }));
  fc.assert(
    fc.property(counts, fc.constantFrom(1, 1.96, 3), ([successes, failures], z) => {
      const n = successes + failures;
      const score = (p) => (successes - n * p) / Math.sqrt(n * p * (1 - p));
      const { low, high } = wilson(successes, n, z);
      expect(score(low)).toBeCloseTo(z, 6);
      expect(score(high)).toBeCloseTo(-z, 6);
    }),
    { seed: 1 },
  );
});

test("none and all reach the end of the range exactly, without claiming certainty", () => {
  expect(wilson(0, 20)).toEqual({ low: 0, high: expect.closeTo(1.96 ** 2 / (20 + 1.96 ** 2), 9) });
  expect(wilson(20, 20)).toEqual({ low: expect.closeTo(20 / (20 + 1.96 ** 2), 9), high: 1 });
});

test("no trials give the whole range, and a proportion that is undefined with its reason", () => {
  expect(wilson(0, 0)).toEqual({ low: 0, high: 1 });
  expect(proportion(0, 0, "No gold yet.")).toEqual({ value: null, why: "No gold yet." });
  expect(proportion(3, 4, "No gold yet.")).toEqual({ value: 0.75, ...wilson(3, 4), n: 4 });
});

test.each([5, -1, Number.NaN])("%d successes of 4 are refused", (successes) => {
  expect(() => wilson(successes, 4)).toThrow(`Cannot have ${successes} successes of 4.`);
});
