import { expect, test } from "vitest";
import { createScene, inThisThread, solutions } from "../testing/scene.ts";
import { statesOf } from "./testing/stored.ts";
import { undoImport } from "./undo-import.ts";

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

test.each(["trl", "processbench"])("a %s export is known by its bytes, until an undo", async (format) => {
  const { scene } = await agreed();
  const { text } = await scene.exportText({ format });
  const own = {
    solutions: 0,
    annotations: 0,
    duplicates: 2,
    notes: expect.arrayContaining([expect.stringContaining("own export")]),
  };
  expect(await scene.import(scene.file(text))).toMatchObject(own);

  const other = await createScene();
  const { id } = await other.import(scene.file(text));
  const copy = other.file((await other.exportText({ format })).text);
  await undoImport(other.db, other.project(), { id }, inThisThread);
  expect(await other.import(copy)).toMatchObject({ solutions: 1, annotations: 1 });
});

test("a changed export that names no labeler adds a vote, and says so", async () => {
  const { scene } = await agreed();
  const { text } = await scene.exportText({ format: "processbench" });
  expect(await scene.import(scene.file(`${text}\n`))).toMatchObject({
    annotations: 1,
    notes: expect.arrayContaining([expect.stringContaining("counts as another vote")]),
  });
});

test("a trace's prm800k export does not come back as a plain solution", async () => {
  const scene = await createScene();
  const messages = [
    { role: "user", content: "Q" },
    { role: "assistant", content: "A" },
  ];
  await scene.import([{ messages, ok: [1] }], { fields: { ratings: "ok" } });
  const { text } = await scene.exportText({ format: "prm800k" });
  expect(await scene.import(scene.file(text))).toMatchObject({ records: 1, solutions: 0, annotations: 0 });
});
