import { expect, test } from "vitest";
import { createScene, inThisThread } from "../testing/scene.ts";
import { statesOf } from "./testing/stored.ts";
import { undoImport } from "./undo-import.ts";

const says = (answer, more = {}) => ({ problem: "A", steps: [`The answer is ${answer}.`], ...more });
const ANSWER = { problem: "A", ground_truth_answer: "1" };
const gradesOf = ({ db }) => db.$client.prepare("select is_correct from solutions order by id").pluck().all();

test.each([
  ["a later file of problems", [[says(1), says(2)], [ANSWER]], [1, 0]],
  [
    "a later solution",
    [
      [says(1), says(2)],
      [says(3, ANSWER), says(4)],
    ],
    [1, 0, 0, 0],
  ],
  ["a later line of the same file", [[says(1), says(2), says(3, ANSWER)]], [1, 0, 0]],
  ["the file that brings the first solutions", [[{ problem: "A" }], [says(1, ANSWER), says(2)]], [1, 0]],
])("solutions are graded when their expected answer comes with %s", async (_, files, grades) => {
  const scene = await createScene();
  for (const file of files) await scene.import(file);
  expect(gradesOf(scene)).toEqual(grades);
});

test("a late expected answer brings a second look, and undoing it takes that back", async () => {
  const scene = await createScene();
  await scene.import([says(1), says(2), says(3, { is_correct: true })]);
  await scene.person("ada").label(-1);
  const bo = scene.person("bo");
  const before = [gradesOf(scene), statesOf(scene)];
  expect(before).toEqual([
    [null, null, 1],
    ["done", "done", "done"],
  ]);

  await scene.import([ANSWER], { dryRun: true });
  expect([gradesOf(scene), statesOf(scene)]).toEqual(before);
  const { id } = await scene.import([ANSWER]);
  expect([gradesOf(scene), statesOf(scene)]).toEqual([
    [1, 0, 1],
    ["done", "disputed", "done"],
  ]);
  await undoImport(scene.db, scene.project(), { id }, inThisThread);
  expect([gradesOf(scene), statesOf(scene)]).toEqual(before);

  await scene.import([ANSWER]);
  expect((await bo.label(0)).map(({ steps }) => steps[0].text)).toEqual(["The answer is 2."]);
});
