import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judgePeers } from "./peers.ts";
import { AT_RANDOM, crowdWith, simulatePeers } from "./testing/simulate-peers.ts";
import { shareBy, timeBy } from "./testing/stopping-times.ts";

/** Disagreements on `solutions` solutions, with each of `peers` every time. */
const disagreements = (solutions, peers) =>
  Array.from({ length: solutions }, (_, solution) =>
    peers.map((peer) => ({ solution, peer, agreed: false })),
  ).flat();

test("pauses once so many disagreements in a row would have a chance under e^-7", () => {
  // 2^-10 is just above it.
  expect(judgePeers(disagreements(10, ["a", "b"]), 0.5)).toEqual({
    warn: true,
    pause: false,
    agreed: 0,
    compared: 20,
  });
  expect(judgePeers(disagreements(11, ["a", "b"]), 0.5)).toEqual({
    warn: true,
    pause: true,
    agreed: 0,
    compared: 22,
  });
});

test("warns once they would have a chance under e^-4.5, and never on one peer's word", () => {
  // 2^-6 is above it, and 2^-7 below.
  expect([6, 7].map((count) => judgePeers(disagreements(count, ["a", "b"]), 0.5).warn)).toEqual([
    false,
    true,
  ]);
  expect(judgePeers(disagreements(200, ["bad"]), 0.5).warn).toBe(false);
});

test("a few slips seen by many peers count as a few, at any threshold", () => {
  expect(judgePeers(disagreements(9, [..."abcdefghijklmnopqrst"]), 1).pause).toBe(false);
});

test("a threshold of 0, no comparisons, or perfect agreement pauses nobody", () => {
  const all = disagreements(100, ["a", "b"]);
  expect(judgePeers(all, 0).pause).toBe(false);
  expect(judgePeers([], 0.5)).toEqual({ warn: false, pause: false, agreed: 0, compared: 0 });
  const perfect = all.map((comparison) => ({ ...comparison, agreed: true }));
  for (const threshold of [0.5, 1]) {
    expect(judgePeers(perfect, threshold)).toEqual({ warn: false, pause: false, agreed: 200, compared: 200 });
  }
});

test("no amount of disagreement with one peer, even the only one, turns a pass into a pause", () => {
  expect(judgePeers(disagreements(200, ["bad"]), 0.5).pause).toBe(false);
  const others = fc.array(fc.record({ peer: fc.constantFrom("a", "b", "c"), agreed: fc.boolean() }), {
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(others, fc.nat(140), (list, withBad) => {
      const good = list.map((comparison, solution) => ({ ...comparison, solution }));
      expect(judgePeers([...good, ...disagreements(withBad, ["bad"])], 0.5).pause).toBe(false);
    }),
    { seed: 1 },
  );
});

describe.each([2, 3])("in a simulated crowd of ten at overlap %d", (overlap) => {
  test("a random annotator is paused within a median of 30 shared solutions, and always within 150", () => {
    const times = simulatePeers({
      accuracy: AT_RANDOM,
      peers: crowdWith(1),
      overlap,
      solutions: 150,
      people: 300,
    });
    expect(timeBy(times, 0.5)).toBeLessThanOrEqual(30);
    expect(shareBy(times, 150)).toBe(1);
  });

  test.each([
    [0.75, 1],
    [0.75, 2],
    [0.9, 1],
    [0.9, 2],
  ])("people of accuracy %d with %d random peers are left alone", (accuracy, randomPeers) => {
    const times = simulatePeers({
      accuracy,
      peers: crowdWith(randomPeers),
      overlap,
      solutions: 300,
      people: 200,
    });
    expect(shareBy(times, 300)).toBe(0);
  });
});
