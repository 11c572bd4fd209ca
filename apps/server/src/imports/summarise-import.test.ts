import { describeImport } from "@stepmark/core";
import { expect, test } from "vitest";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";

test("an import of screening questions says so, and whether the exam still lacks some", async () => {
  const scene = await createScene({ "screening.questions": 5 });
  const add = (count, name) => scene.import(goldQuestions(count, name), { as: "screening" });
  expect(describeImport(await add(2, "first"), "")).toMatchObject({
    lines: ["2 solutions were made gold, for screening."],
    warnings: [expect.stringContaining("The exam has 5 questions, and this makes 2.")],
  });
  expect((await add(3, "second")).notes).toEqual([]);
});

test("dry runs and refused files use up no import's id, and an undone import's id is not used again", async () => {
  const scene = await createScene();
  await scene.import(solutions(2), { dryRun: true });
  await expect(scene.import([...solutions(1), { problem: 1 }])).rejects.toThrow("Nothing was imported");
  expect((await scene.import(solutions(2))).id).toBe(1);
  await scene.finished(await scene.admin.call("POST", "~/imports/1/undo"));
  await scene.import(solutions(2), { dryRun: true });
  expect((await scene.import(solutions(2))).id).toBe(2);
  expect(await scene.admin.get("~/progress")).toMatchObject({ solutions: 2 });
});
