import { expect, test } from "vitest";
import { createScene, solutions } from "../../testing/scene.ts";
import { labelled } from "./testing/stored.ts";

test("an import of people's verdicts says that they can be made gold, and they can", async () => {
  const scene = await createScene();
  const path = scene.file(solutions(2, "task", () => ({ annotations: [labelled(1)] })));
  expect((await scene.import(path)).notes).toEqual([expect.stringMatching(/^2 records .* can be made gold/)]);
  expect(await scene.import(path, { as: "gold" })).toMatchObject({ gold: 2, notes: [] });
});

test.each([
  ["a model's labels", labelled(1, "judge", { kind: "model" }), {}],
  ["a give-up", { labeler: "someone", steps: [], finish_reason: "give_up" }, {}],
  ["labels that are left out", labelled(1), { withoutLabels: true }],
])("it does not say so of %s", async (_, annotation, options) => {
  const scene = await createScene();
  const { notes } = await scene.import(
    solutions(1, "task", () => ({ annotations: [annotation] })),
    options,
  );
  expect(notes.join()).not.toContain("made gold");
});
