import { expect, test } from "vitest";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";

/** The real tasks that an annotator is given first, as [file, place in it]. */
async function served(scene, name) {
  const { assignments } = await scene.person(name).claim(100);
  return assignments.map(({ problem }) => problem.split(" ")).filter(([file]) => file !== "gold");
}
const inSequence = (tasks) =>
  tasks.filter(([file, n], index) => tasks[index - 1]?.join() === `${file},${n - 1}`).length;

test("without hidden gold, work comes in the order of the files", async () => {
  const scene = await createScene();
  await scene.import(solutions(100, "algebra"));
  expect(inSequence(await served(scene, "ann"))).toBe(99);
});

test("with hidden gold, neither a file's order nor the order of the files shows", async () => {
  const scene = await createScene();
  await scene.import(solutions(150, "algebra"));
  await scene.import(solutions(150, "geometry"));
  await scene.import(goldQuestions(5), { as: "gold" });
  const tasks = await served(scene, "ann");
  expect(inSequence(tasks)).toBeLessThan(10);
  expect(tasks.filter(([file]) => file === "geometry").length).toBeGreaterThan(20);
  expect(tasks.filter(([, n]) => n >= 75).length).toBeGreaterThan(20);
});

test("work that was started in order is shuffled too, still comes first, and is all served once", async () => {
  const scene = await createScene({ overlap: 2 });
  await scene.import(solutions(120));
  await scene.person("rev", "reviewer").claim(100);
  await scene.import(goldQuestions(1), { as: "gold" });
  const tasks = (await scene.person("ann").label(1))
    .map(({ problem }) => problem.split(" "))
    .filter(([file]) => file === "task");
  expect(inSequence(tasks)).toBeLessThan(15);
  expect(tasks.slice(0, 100).every(([, n]) => n < 100)).toBe(true);
  expect(new Set(tasks.map(String)).size).toBe(120);
});
