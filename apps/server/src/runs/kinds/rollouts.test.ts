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

test("a failed call is neither a success nor a miss, and a step with none leaves no score", async () => {
  const scene = await createRunScene([sumSolution(0), sumSolution(1)]);
  scene.server.script = (index, { prompt }) =>
    index === 0 || prompt.includes("= 3202") ? FAULTS.brokenOff : undefined;
  expect(await scene.run("rollouts", { samples: 3, concurrency: 1 })).toMatchObject({
    failed: 7,
    results: 1,
  });
  const [score, ...others] = scene.scores();
  expect([score.stepScores, others]).toEqual([[1, 1, 1, 1], []]);
  expect(score.rationales[0]).toBe(
    "2 of 2 completions reached the expected answer. 1 more call failed. 2 had the steps in the prompt.",
  );
});

test("completions that are cut off or give no answer are misses, and are drawn again only with more tokens", async () => {
  const scene = await createRunScene([{ ...sumSolution(0), steps: ["1 + 200 = 201"] }]);
  scene.server.script = (index) => [undefined, FAULTS.offTopic, FAULTS.cutOff, FAULTS.cutOff][index];
  expect(await scene.run("rollouts")).toMatchObject({ calls: 4, failed: 0 });
  expect(await scene.run("rollouts", { estimate: "hard" })).toMatchObject({
    calls: 0,
    scorer: "m-rollouts-hard",
  });
  expect(scene.scores().map(({ stepScores }) => stepScores)).toEqual([[0.25], [1]]);
  expect(scene.scores()[0].rationales[0]).toContain("2 were cut off. 1 gave no answer.");
  expect(await scene.run("rollouts", { maxTokens: 8000 })).toMatchObject({ calls: 2 });
  expect(scene.scores()[0].stepScores).toEqual([0.75]);
});

test.each([
  ["vllm", "/v1", { continue_final_message: true, add_generation_prompt: false }, {}],
  ["", "/beta", {}, { prefix: true }],
])(
  "where the server can (%s%s), the steps are the start of the model's own message",
  async (ownedBy, base, fields, mark) => {
    const scene = await createRunScene([{ ...sumSolution(0), steps: ["1 + 200 = 201"] }]);
    scene.server.ownedBy = ownedBy;
    scene.connect("m", { url: scene.server.url.replace("/v1", base) });
    scene.server.script = () => FAULTS.says("So \\boxed{43201}.");
    await scene.run("rollouts", { samples: 1 });
    expect(scene.server.requests[0].body).toMatchObject({
      ...fields,
      messages: [{ role: "user" }, { role: "assistant", content: "1 + 200 = 201\n\n", ...mark }],
    });
    expect(scene.scores()).toMatchObject([
      { stepScores: [1], rationales: [expect.stringContaining("1 continued")] },
    ]);
    await scene.run("rollouts", { samples: 1, prefix: "prompt" });
    expect(scene.server.requests[1].body.messages).toHaveLength(1);
  },
);
