import { describeRunResults } from "@stepmark/core";
import { expect, test } from "vitest";
import { PUBLIC_DATA, publicPath } from "../../testing/scene.ts";
import { sumProblem } from "../testing/arithmetic.ts";
import { createRunScene, failureCounts, times } from "../testing/run-scene.ts";
import { FAULTS } from "../testing/scripted-server.ts";

const problems = times(3, (index) => ({
  problem: sumProblem(index).problem,
  answer: sumProblem(index).answer,
}));
const pooled = async (scene) => (await scene.export({ format: "stepmark" })).filter((line) => line.steps);

test("samples go to the pool, split, graded and named for their generator, and equal ones share a solution", async () => {
  const scene = await createRunScene(problems);
  const run = await scene.run("generate", { samples: 4, limit: 2 });
  expect(run).toMatchObject({ state: "done", calls: 8, results: 8, promptTokens: 800, completionTokens: 80 });

  const lines = await pooled(scene);
  expect(lines.map((line) => [line.answer, line.is_correct]).sort()).toEqual([
    ["43201", true],
    ["43202", false],
    ["43202", true],
    ["43203", false],
  ]);
  for (const line of lines) {
    expect(line).toMatchObject({ placement: "pool", metadata: { generator: "m" } });
    expect([line.steps.length, line.other_samples.length]).toEqual([4, 1]);
  }
});

test("running again pays for nothing, and asking for more pays only for the rest", async () => {
  const scene = await createRunScene(problems);
  await scene.run("generate", { samples: 1 });
  const before = await pooled(scene);
  expect((await scene.run("generate", { samples: 1 })).plan).toMatchObject({ calls: 0, reused: 3 });
  expect(await pooled(scene)).toEqual(before);
  expect(await scene.run("generate", { samples: 2 })).toMatchObject({ calls: 3, results: 6 });
  expect(scene.server.requests).toHaveLength(6);
});

test("a run does not claim the samples of earlier runs", async () => {
  const scene = await createRunScene(problems);
  const outcome = async (samples) => describeRunResults(await scene.run("generate", { samples }));
  expect(await outcome(1)).toBe("3 samples stored");
  expect(await outcome(2)).toBe("6 samples stored, counting what earlier runs' replies gave");
  scene.server.script = () => FAULTS.offTopic;
  expect(await outcome(3)).toBe("No call was answered, so only earlier runs' replies were used");
});

test("a reply with no final answer, or only thinking, is no solution", async () => {
  const scene = await createRunScene(problems);
  scene.server.script = (index) => [FAULTS.offTopic, FAULTS.says("<think>\\boxed{3}</think>")][index];
  expect(failureCounts(await scene.run("generate", { samples: 1 }))).toEqual({ malformed: 1, empty: 1 });
  expect(await pooled(scene)).toHaveLength(1);
});

test("what was sampled before the server refused is still imported", async () => {
  const scene = await createRunScene(problems);
  scene.server.script = (index) => (index >= 2 ? FAULTS.noCredit : undefined);
  expect(await scene.run("generate", { samples: 1, concurrency: 1 })).toMatchObject({
    state: "failed",
    results: 2,
  });
});

test.skipIf(!PUBLIC_DATA)("samples for MATH-500 join the problems that were imported alone", async () => {
  const scene = await createRunScene(publicPath("math500.jsonl"));
  expect((await scene.run("generate", { samples: 1, limit: 100 })).results).toBe(100);
  expect(scene.db.$client.prepare("select count(*) from problems").pluck().get()).toBe(500);
  // The scripted model answers 2 to whatever it cannot read.
  const right = (await pooled(scene)).filter((line) => line.is_correct);
  expect(new Set(right.map((line) => line.ground_truth_answer))).toEqual(new Set(["2"]));
});
