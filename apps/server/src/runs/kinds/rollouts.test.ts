import { expect, test } from "vitest";
import { sumSolution } from "../testing/arithmetic.ts";
import { createRunScene } from "../testing/run-scene.ts";
import { FAULTS } from "../testing/scripted-server.ts";

test("a step scores the share of completions that succeed, and a shared prefix is paid for once", async () => {
  const { ground_truth_answer: _, ...ungraded } = sumSolution(1);
  const scene = await createRunScene([sumSolution(0), ungraded, sumSolution(0, 1)]);
  const run = await scene.run("rollouts", { samples: 4 });
  // Three prefixes each, of which the first is common to both.
  expect(run).toMatchObject({ plan: { items: 2, skipped: 1, calls: 20 }, calls: 20, results: 2 });
  expect(scene.scores().map((score) => score.stepScores)).toEqual([
    [0.75, 0.75, 0.75, 1],
    [0.75, 0, 0, 0],
  ]);
});

test("a failed completion is neither a success nor a miss, and a step with none leaves no score", async () => {
  const scene = await createRunScene([sumSolution(0), sumSolution(1)]);
  scene.server.script = (index, { prompt }) =>
    index === 0 || prompt.includes("= 3202") ? FAULTS.cutOff : undefined;
  expect(await scene.run("rollouts", { samples: 3, concurrency: 1 })).toMatchObject({
    failed: 7,
    results: 1,
  });
  const [score, ...others] = scene.scores();
  expect([score.stepScores, others]).toEqual([[1, 1, 1, 1], []]);
  expect(score.rationales[0]).toBe("2 of 2 completions reached the expected answer. 1 more call failed.");
});
