import { readFileSync } from "node:fs";
import { expect, publicFile, test } from "../support/fixtures.ts";

test.skip(!process.env.STEPMARK_PUBLIC_DATA, "needs the public files");

const read = (name) => readFileSync(publicFile(name), "utf8");
const accuracies = (curve) => curve.map(({ accuracy }) => accuracy);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const evaluate = (stepmark, kind, ...flags) =>
  stepmark.json("eval", kind, "--project", "p", "--scorer", "s", ...flags);

test("best-of-N on MATH-500's step scores gives the exact expectations", async ({ idle }) => {
  // The file has no text, so each sample is given some.
  const lines = read("step-scores-math500.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ problem_id, candidate_index, step_scores, is_correct }) => ({
      problem: problem_id,
      steps: step_scores.map((_, step) => `${candidate_index}.${step}`),
      step_scores,
      is_correct,
    }));
  await idle.import("p", lines, "--as", "pool", "--scorer", "s");
  const { curves } = await evaluate(idle, "best-of-n", "--n", "1,4,8,32");
  expect(Object.keys(curves)).toEqual(["prm", "oracle"]);
  expect(accuracies(curves.prm)).toEqual(near([0.6545, 0.70912, 0.72317, 0.745], 5));
  const lowest = await evaluate(idle, "best-of-n", "--n", "32", "--reduce", "min");
  expect(accuracies(lowest.curves.prm)).toEqual(near([0.73729], 5));
});

test("Qwen's samples are 728 of 800 right, and its ORM solves 94 of 100", async ({ idle }) => {
  await idle.import("p", publicFile("qwen-math-samples.jsonl"), "--as", "pool", "--scorer", "s");
  const { curves, samples } = await evaluate(idle, "best-of-n", "--n", "1,8");
  expect(samples).toBe(800);
  expect(accuracies(curves.orm)).toEqual(near([728 / 800, 0.94], 10));
});

test("OpenAI's PRM score is recomputed from its rating probabilities", async ({ idle }) => {
  const { prm_score, ...sample } = JSON.parse(read("prm800k-scored-sample.json"));
  await idle.import("p", [sample], "--as", "pool", "--scorer", "s");
  const { preview } = await idle.json(
    "select",
    "--project",
    "p",
    "--scorer",
    "s",
    "--count",
    "1",
    "--dry-run",
  );
  expect(preview[0].score).toBeCloseTo(prm_score, 12);
});

test("Omni-MATH has 759 wrong and 241 right solutions, and 259 right answers by wrong reasoning", async ({
  idle,
}) => {
  await idle.import("p", publicFile("processbench-omnimath.json"));
  const unscored = await idle.json("eval", "first-error", "--project", "p");
  expect(unscored.flawedRightAnswers.count).toBe(259);
  expect(unscored.flawed).toHaveLength(259);

  // A made-up scorer, which finds an error only if it is in the first three steps.
  const records = JSON.parse(read("processbench-omnimath.json"));
  const scores = records.map(({ id, steps, label }) => ({
    id,
    step_scores: steps.map((_, step) => (step === label && step < 3 ? 0.1 : 0.9)),
  }));
  await idle.import("p", scores, "--scorer", "s");
  const found = records.filter(({ label }) => label >= 0 && label < 3).length / 759;
  expect(await evaluate(idle, "first-error")).toMatchObject({
    errorAccuracy: found,
    correctAccuracy: 1,
    f1: expect.closeTo((2 * found) / (found + 1), 10),
    scorers: [
      {
        errorAccuracy: { n: 759 },
        correctAccuracy: { n: 241 },
        disputed: records
          .filter(({ label }) => label >= 3)
          .map(() => ({ id: expect.any(Number), predicted: -1 })),
      },
    ],
  });
});
