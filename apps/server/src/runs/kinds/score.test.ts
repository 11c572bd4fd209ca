import { expect, test } from "vitest";
import { createRunScene, failureCounts } from "../testing/run-scene.ts";
import { FAULTS } from "../testing/scripted-server.ts";

/** As vLLM answers: a row for each separator in the request. The nth gets `row(n / 10)`. */
const pooling =
  (separator, row) =>
  (_, { body }) => {
    const rows = JSON.stringify(body)
      .split(separator)
      .slice(1)
      .map((_, index) => row((index + 1) / 10));
    return { body: { data: [{ index: 0, data: rows }], usage: { prompt_tokens: 50 } } };
  };
const qwen = pooling("<extra_0>", (right) => [1 - right, right]);

async function served(reward, script, records) {
  const scene = await createRunScene(records);
  scene.connect("m", { reward });
  scene.server.script = script;
  return scene;
}

test.each([
  ["qwen-prm", "<extra_<extra_0>0>", qwen],
  ["math-shepherd", "точки", pooling("ки", (right) => [right, 1 - right])],
])("%s scores each step once, even with its separator in the text", async (reward, text, script) => {
  const scene = await served(reward, script, [
    { problem: `What of ${text}?`, steps: [`One ${text}`, "Two"] },
  ]);
  expect(await scene.run("score")).toMatchObject({
    plan: { calls: 1 },
    scorer: "m",
    results: 1,
    promptTokens: 50,
  });
  expect(scene.server.requests[0].path).toBe("/pooling");
  expect(scene.scores()).toMatchObject([{ stepScores: [0.1, 0.2] }]);
  expect(await scene.run("score")).toMatchObject({ calls: 0, results: 1 });
});

test("a trace's context takes no score", async () => {
  const turns = ["user", "assistant", "user", "assistant"].map((role, index) => ({
    role,
    content: `Turn ${index}`,
  }));
  const scene = await served("qwen-prm", qwen, [{ messages: turns }]);
  await scene.run("score");
  expect(scene.scores()[0].stepScores.slice(-3)).toEqual([0.1, null, 0.2]);
});

test("the wrong number of rows, and a solution that is too long, are failures that name it", async () => {
  const tooLong = FAULTS.status(400, "This model's maximum context length is 4096 tokens.");
  const oneRow = { body: { data: [{ data: [[0.5, 0.5]] }] } };
  const scene = await served(
    "qwen-prm",
    (index) => [oneRow, tooLong][index],
    ["a", "b"].map((problem) => ({ problem, steps: ["One", "Two"] })),
  );
  const run = await scene.run("score", { concurrency: 1 });
  expect(failureCounts(run)).toEqual({ malformed: 1, "too-long": 1 });
  expect(run.failures.map(({ example }) => example.slice(0, 10))).toEqual(["Solution 1", "Solution 2"]);
  expect(scene.scores()).toEqual([]);
});

test("plus-minus asks once for each prefix, and takes the share of +", async () => {
  const first = (...top) => ({
    body: {
      choices: [
        {
          finish_reason: "length",
          message: { content: "+" },
          logprobs: {
            content: [{ top_logprobs: top.map(([token, p]) => ({ token, logprob: Math.log(p) })) }],
          },
        },
      ],
    },
  });
  const replies = {
    "P One": first(["+", 0.4], ["x", 0.3], ["-", 0.1]),
    Two: first(["-", 0.9]),
    Other: first(["x", 1]),
  };
  const scene = await served(
    "plus-minus",
    (_, { prompt }) => replies[prompt],
    ["Two", "Other"].map((step) => ({ problem: "P", steps: ["One", step] })),
  );
  expect(await scene.run("score", { concurrency: 1 })).toMatchObject({ calls: 3, failed: 1, results: 1 });
  expect(scene.server.requests[1].body).toMatchObject({
    max_tokens: 1,
    logprobs: true,
    messages: ["P One", "+", "Two"].map((content) => ({ content })),
  });
  expect(scene.scores()).toMatchObject([{ stepScores: [expect.closeTo(0.8, 9), 0] }]);
});

test("an outcome model's scores feed best-of-N, and a model of the wrong sort is refused", async () => {
  const records = [7, 8].map((answer) => ({
    problem: "P",
    ground_truth_answer: "7",
    steps: [`The answer is ${answer}.`],
  }));
  const scene = await served(
    "outcome",
    (_, { prompt }) => ({ body: { data: [{ probs: [prompt.includes("7") ? 0.9 : 0.2] }] } }),
    records,
  );
  await scene.run("score");
  expect(scene.server.requests[0].path).toBe("/classify");
  await expect
    .poll(
      async () =>
        (await scene.admin.get("~/evaluations/best-of-n?scorer=m&all=true")).value?.curves.orm.at(-1)
          .accuracy,
      { timeout: 20_000 },
    )
    .toBe(1);
  await expect(scene.run("judge")).rejects.toThrow("can only score");
  scene.connect("chat");
  await expect(scene.run("score", { model: "chat" })).rejects.toThrow("--reward");
});
