import { expect, it } from "vitest";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";

it("gives a person no more real tasks than their share, counting those in hand", async () => {
  const scene = await createScene({ maxTasksPerPerson: 3 });
  await scene.import(solutions(10));
  const ann = scene.person("ann");
  await ann.label(0, 1);
  expect((await ann.get("~/desk")).share).toEqual({ done: 1, of: 3, exact: true });
  expect((await ann.claim(10)).assignments).toHaveLength(2);
  expect(await ann.label(0)).toHaveLength(2);
  expect((await ann.claim()).reason).toBe("share-done");
  await scene.set({ maxTasksPerPerson: 4 });
  expect(await ann.label(0)).toHaveLength(1);
});

it("counts hidden gold on the screen like any task, and not towards the share", async () => {
  const scene = await createScene({ maxTasksPerPerson: 20, "gold.share": 0.5 });
  await scene.import(solutions(30));
  await scene.import(goldQuestions(80), { as: "gold" });
  const ann = scene.person("ann");
  const done = [];
  while ((await ann.get("~/desk")).share.exact === false) {
    expect((await ann.get("~/desk")).share).toEqual({
      done: done.length,
      of: Math.max(40, done.length + 1),
      exact: false,
    });
    done.push(...(await ann.label(1, 1)));
  }
  expect(done.filter(({ problem }) => problem.startsWith("task"))).toHaveLength(20);
  expect(done.length).toBeGreaterThan(20);
});

it("sends a tie to review once the only person who could break it has done their share", async () => {
  const scene = await createScene({ overlap: 2, maxTasksPerPerson: 1 });
  await scene.import(solutions(2));
  const [ann, bo, cy] = ["ann", "bo", "cy"].map((name) => scene.person(name));
  await ann.label(0);
  const [[tied], [other]] = [(await bo.claim()).assignments, (await cy.claim()).assignments];
  await bo.submit(tied, 2);
  expect((await scene.admin.get("~/progress")).states).toMatchObject({ disputed: 1, review: 0 });
  await cy.submit(other, 0);
  await expect.poll(async () => (await scene.admin.get("~/progress")).states.review).toBe(1);
});
