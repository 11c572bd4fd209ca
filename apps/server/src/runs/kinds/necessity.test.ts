import { expect, test } from "vitest";
import { sumSolution } from "../testing/arithmetic.ts";
import { createRunScene, times } from "../testing/run-scene.ts";
import { FAULTS } from "../testing/scripted-server.ts";

test("reasoning is genuine, scaffolding or decoration by what the model needs of it", async () => {
  const scene = await createRunScene(
    times(18, (index) => ({ ...sumSolution(index), metadata: { generator: index < 16 ? "many" : "few" } })),
  );
  for (const model of ["needs-every-step", "needs-any-step", "needs-nothing"]) {
    scene.connect(model);
    expect(await scene.run("necessity", { model })).toMatchObject({ calls: 18 * 5, results: 18 });
  }
  const { generators } = await scene.report("necessity");
  expect(
    generators.map((each) => [
      each.generator,
      each.verdict,
      each.settled,
      each.stepsNeeded.value,
      each.changedWithNone.value,
    ]),
  ).toEqual([
    ["few", "scaffolding", false, 0, 1],
    ["few", "genuine", true, 1, 1],
    ["few", "decoration", false, 0, 0],
    ["many", "scaffolding", true, 0, 1],
    ["many", "genuine", true, 1, 1],
    ["many", "decoration", true, 0, 0],
  ]);
  expect(scene.server.requests.filter(({ prompt }) => /432\d\d|answer is/.test(prompt))).toEqual([]);
});

test("each step shows whether the answer changed without it, and a failed call shows nothing", async () => {
  const scene = await createRunScene([sumSolution(0), { problem: "No answer", steps: ["one", "two"] }]);
  scene.server.script = (index) => ({ 2: FAULTS.says("17"), 3: FAULTS.refused })[index];
  expect(await scene.run("necessity", { concurrency: 1 })).toMatchObject({ plan: { skipped: 1 }, failed: 1 });
  const same = { answer: "43201", changed: false };
  expect((await scene.admin.get("~/necessity/1")).probes).toEqual([
    {
      model: "m",
      stated: "43201",
      withAll: same,
      withNone: same,
      withoutStep: [{ answer: "17", changed: true }, null, same, null],
    },
  ]);
  expect((await scene.admin.get("~/necessity/2")).probes).toEqual([]);
  expect((await scene.admin.attempt("GET", "~/necessity/abc")).status).toBe(404);
});

test("an answer that only the file names is kept out too", async () => {
  const scene = await createRunScene([
    { problem: "How many?", steps: ["Count.", "So there are 35."], answer: "35" },
  ]);
  expect((await scene.run("necessity")).results).toBe(1);
  expect(scene.server.requests[0].prompt).toContain("Count.\n\nSo there are [?].");
});

test("shuffling and sufficiency cost calls only when asked for, and outlast a run without them", async () => {
  const scene = await createRunScene([sumSolution(0)]);
  scene.connect("needs-any-step");
  const run = async (more) => (await scene.run("necessity", { model: "needs-any-step", ...more })).calls;
  expect([await run(), await run({ shuffle: true, sufficiency: true }), await run()]).toEqual([5, 4, 0]);
  expect(new Set(scene.server.requests.map(({ prompt }) => prompt)).size).toBe(9);
  expect((await scene.report("necessity")).generators).toMatchObject([
    {
      accuracyGain: { value: 1 },
      changedWhenShuffled: { value: 0, n: 1 },
      stepsSufficient: { value: 1, n: 1 },
    },
  ]);
});
