import { expect, test } from "vitest";
import { createScene, solutions } from "../testing/scene.ts";
import { statesOf } from "./testing/stored.ts";

/** One solution on which two people agree. */
async function agreed() {
  const scene = await createScene({ overlap: 2 });
  await scene.import(solutions(1));
  const ann = scene.person("ann");
  const [task] = await ann.label(1);
  await scene.person("bo").label(1);
  return { scene, ann, task };
}

const FORMATS = ["messages", "prm800k", "stepmark"];

test.each(FORMATS.flatMap((format) => [false, true].map((training) => ({ format, training }))))(
  "a $format export, with training $training, adds no vote to its own project",
  async (options) => {
    const { scene, ann, task } = await agreed();
    const { text } = await scene.exportText(options);
    await ann.submit(task, 2);
    expect((await scene.import(scene.file(text))).annotations).toBe(0);
    expect(statesOf(scene)).toEqual(["review"]);
  },
);

test("messages bring their votes to a project that lacks them, and a changed rating is a new one", async () => {
  const { scene } = await agreed();
  const other = await createScene();
  await other.import(solutions(1));
  expect((await other.import(await scene.export({ format: "messages", training: true }))).annotations).toBe(
    1,
  );

  const [line] = await scene.export({ format: "messages" });
  line.messages[1].rating = 0;
  expect(await scene.import([line])).toMatchObject({
    annotations: 1,
    notes: expect.arrayContaining([expect.stringContaining("gave other labels")]),
  });
});
