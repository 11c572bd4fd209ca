import { expect, test } from "vitest";
import { createScene } from "../testing/scene.ts";

test("a sample has its file's grade, or else the one that selection goes by", async () => {
  const scene = await createScene();
  const sample = { problem: "1 + 1?", ground_truth_answer: "2", steps: ["The answer is 3."] };
  await scene.import([sample, { ...sample, is_correct: true }]);
  expect(await scene.admin.get("~/solutions/1")).toMatchObject({
    isCorrect: false,
    samples: [{ isCorrect: false }, { isCorrect: true }],
  });
});
