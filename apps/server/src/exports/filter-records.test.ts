import { expect, test } from "vitest";
import { labelled } from "../imports/testing/stored.ts";
import { createScene, solutions } from "../testing/scene.ts";
import { sideOf } from "./filter-records.ts";

const by = (labeler, timestamp, version) => labelled(1, labeler, { timestamp, guidelines_version: version });

async function filteredScene() {
  const scene = await createScene();
  const all = [
    {
      generation: 1,
      annotations: [by("a", "2025-03-01T00:00:00.000000", 1), by("b", "2025-03-02T23:59:59.999000", 2)],
    },
    { generation: 2, annotations: [by("b", "2025-03-03T00:00:00.000000", 2)] },
    { generation: 2 },
  ];
  await scene.import(solutions(3, "task", (index) => all[index]));
  return scene;
}

// Annotations are named by their solution's number and their labeler.
test.each([
  [{ generation: [2] }, ["1b"], ["1b", "2"], ["1"]],
  [{ generation: [1, 2] }, ["0a", "0b", "1b"], ["0ab", "1b", "2"], ["0", "1"]],
  [{ annotator: ["a"] }, ["0a"], ["0a"], ["0"]],
  [{ from: "2025-03-02" }, ["0b", "1b"], ["0b", "1b"], ["0", "1"]],
  [{ to: "2025-03-01" }, ["0a"], ["0a"], []],
  [{ from: "2025-03-02", to: "2025-03-02" }, ["0b"], ["0b"], ["0"]],
  [{ guidelinesVersion: [1] }, ["0a"], ["0a"], []],
  [{ guidelinesVersion: [2], generation: [1] }, ["0b"], ["0b"], ["0"]],
])("%j filters annotations, solutions and training records", async (filter, annotations, lines, verdicts) => {
  const scene = await filteredScene();
  expect((await scene.export(filter)).map((line) => line.question.problem.at(-1) + line.labeler)).toEqual(
    annotations,
  );
  const stepmark = await scene.export({ ...filter, format: "stepmark" });
  expect(
    stepmark.map((line) => line.problem.at(-1) + line.annotations.map((each) => each.labeler).join("")),
  ).toEqual(lines);
  const training = await scene.export({ ...filter, training: true, force: true });
  expect(training.map((line) => line.question.problem.at(-1))).toEqual(verdicts);
  expect((await scene.exportText(filter)).summary.passedOver.filtered).toBe(3 - annotations.length);
});

test("a solution that loses an annotation to a filter is written without its consensus", async () => {
  const scene = await filteredScene();
  const lines = await scene.export({ format: "stepmark", annotator: ["b"] });
  expect(lines.map((line) => "consensus" in line)).toEqual([false, true]);
});

test("a person is chosen by name, and an unknown name or days in the wrong order are refused", async () => {
  const scene = await filteredScene();
  await scene.person("Ann").label(1);
  expect(await scene.export({ annotator: ["ann"] })).toMatchObject([
    { question: { problem: "task 2" }, generation: 2 },
  ]);
  await expect(scene.export({ annotator: ["Anne"] })).rejects.toThrow('"Anne" is neither');
  await expect(scene.export({ from: "2025-03-02", to: "2025-03-01" })).rejects.toThrow("is after the last");
});

test("a split puts every problem on exactly one side, by its seed, and keeps it there", async () => {
  const scene = await createScene();
  const attempts = (count, first) =>
    solutions(count, "task", () => ({ steps: [first, "b", "c", "d"], annotations: [labelled(1)] }));
  await scene.import([...attempts(300, "x"), ...attempts(300, "y")]);
  const problems = async (side, seed = 0) =>
    (await scene.export({ format: "trl", training: true, side, testShare: 0.2, seed })).map(
      (row) => row.prompt,
    );
  const [train, held] = [await problems("train"), await problems("test")];
  expect(train.length + held.length).toBe(600);
  expect(train.filter((problem) => held.includes(problem))).toEqual([]);
  // 300 problems at 0.2 give 60, with a standard deviation of 7.
  expect(Math.abs(new Set(held).size - 60)).toBeLessThan(21);
  expect(await problems("test", 1)).not.toEqual(held);
  await scene.import(attempts(400, "z"));
  expect((await problems("test")).slice(0, held.length)).toEqual(held);
});

// If these move, a team's test problems reach its training side. They are from Python's hashlib.
test("a problem's side is the same in every release", () => {
  const onTestSide = solutions(30).flatMap(({ problem }, index) =>
    sideOf(problem, { seed: 7, testShare: 0.2 }) === "test" ? [index] : [],
  );
  expect(onTestSide).toEqual([9, 11, 13, 20, 21, 26, 27]);
});
