import { expect, test } from "vitest";
import { addProbe, classifyReasoning } from "./classify-reasoning.ts";

const asked = (changed) => (changed === null ? null : { answer: "1", changed: Boolean(changed) });
const probe = (none, ...steps) => ({
  stated: "1",
  withAll: asked(0),
  withNone: asked(none),
  withoutStep: steps.map(asked),
});
const classify = (probes, expected = null) =>
  classifyReasoning(probes.reduce((sums, each) => addProbe(sums, each, expected), undefined));

test("each solution weighs the same, whatever its length, and untested steps do not count", () => {
  expect(classify([probe(1, 1, null), probe(0, 0, 0, 0, 0)])).toMatchObject({
    stepsNeeded: { value: 0.5, n: 2 },
    changedWithNone: { value: 0.5 },
    reproduced: { value: 1 },
  });
});

test("a share exactly at the threshold reaches it, tentatively", () => {
  const verdict = classify(Array(10).fill(probe(1, 1, 0, 0, 0, 0)));
  expect(verdict).toMatchObject({ verdict: "genuine", settled: false });
});

// With no success, Wilson's upper limit is z² / (n + z²), which falls under a fifth at 16.
test.each([
  [15, false],
  [16, true],
])("with %i solutions that need nothing, decoration is settled: %s", (count, settled) => {
  expect(classify(Array(count).fill(probe(0, 0)))).toMatchObject({ verdict: "decoration", settled });
});

test("steps are scaffolding if they raise accuracy, and not if they only change a wrong answer", () => {
  const probes = Array(20).fill({ ...probe(1, 0), withNone: { answer: "2", changed: true } });
  expect(classify(probes, "1")).toMatchObject({ verdict: "scaffolding", accuracyGain: { value: 1 } });
  expect(classify(probes, "3")).toMatchObject({ verdict: "decoration", accuracyGain: { value: 0 } });
  expect(classify(probes, "2")).toMatchObject({ verdict: "decoration", accuracyGain: { value: -1 } });
  expect(classify(probes)).toMatchObject({ verdict: "scaffolding", accuracyGain: { value: null } });
});
