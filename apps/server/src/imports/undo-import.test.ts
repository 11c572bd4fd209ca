import { golds } from "@stepmark/db";
import { expect, test } from "vitest";
import { createScene, goldQuestions, inThisThread, solutions, verdict } from "../testing/scene.ts";
import { labelled, rowCounts, statesOf, stepmarkText } from "./testing/stored.ts";
import { undoImport } from "./undo-import.ts";

const undo = (scene, { id }) => undoImport(scene.db, scene.project(), { id }, inThisThread);
const withLabels = () => ({ annotations: [labelled(1)] });
const snapshot = async (scene) => [rowCounts(scene), statesOf(scene), await stepmarkText(scene)];

test("an undo leaves nothing, and the file can be imported again", async () => {
  const scene = await createScene();
  const path = scene.file(solutions(3, "task", () => ({ ...withLabels(), prm_score: 0.5 })));
  const { id } = await scene.import(path, { scorer: "prm" });
  expect(await scene.admin.get("~/imports")).toMatchObject([
    { id, as: "tasks", solutions: 3, annotations: 3, scores: 3 },
  ]);
  const job = await scene.finished(await scene.admin.call("POST", `~/imports/${id}/undo`));
  expect(job).toMatchObject({ kind: "undo", state: "done" });
  expect([rowCounts(scene), await scene.admin.get("~/imports")]).toEqual([{}, []]);
  await expect(undo(scene, { id })).rejects.toThrow("has no import");
  expect(await scene.import(path)).toMatchObject({ solutions: 3 });
});

const alternatives = () => ({ steps: ["one", { text: "two", alternatives: ["2"] }, "three", "four"] });
test.each([
  ["queued the pool", [{}, { as: "pool" }], [{}, {}]],
  ["queued labelled solutions afresh", [withLabels(), {}], [withLabels(), { withoutLabels: true }]],
  ["brought labels for queued solutions", [{}, {}], [withLabels(), {}]],
  ["brought a second opinion", [withLabels(), {}], [{ annotations: [labelled(2, "other")] }, {}]],
  ["made gold of queued solutions", [{}, {}], [withLabels(), { as: "gold" }]],
  ["changed the use of gold", [withLabels(), { as: "gold" }], [withLabels(), { as: "screening" }]],
  ["added scores", [{}, {}], [{ prm_score: 1 }, { scorer: "prm" }]],
  [
    "filled gaps",
    [{}, {}],
    [
      {
        ground_truth_answer: "1",
        ground_truth_solution: "So.",
        answer: "2",
        generation: 4,
        ...alternatives(),
      },
      {},
    ],
  ],
])(
  "undoing an import that %s puts them back as they were",
  async (_, [first, firstOptions], [second, options]) => {
    const scene = await createScene();
    await scene.import(
      solutions(3, "task", () => first),
      firstOptions,
    );
    const before = await snapshot(scene);
    const later = await scene.import(
      solutions(4, "task", () => second),
      options,
    );
    expect(await snapshot(scene)).not.toEqual(before);
    await undo(scene, later);
    expect(await snapshot(scene)).toEqual(before);
    const queued = before[1].filter((state) => state === "queued").length;
    if (queued > 0) expect(await scene.person("ann").label(1)).toHaveLength(queued);
  },
);

test("an annotation or a begun draft stops an undo, and a mere claim does not", async () => {
  const scene = await createScene();
  const ann = scene.person("ann");
  const claimed = await scene.import(solutions(2, "claimed"));
  const [held] = (await ann.claim()).assignments;
  await undo(scene, claimed);
  expect((await ann.attempt("PUT", `/assignments/${held.id}/annotation`, verdict(1))).status).toBe(404);

  const worked = await scene.import(solutions(2));
  const [assignment] = (await ann.claim()).assignments;
  await ann.call("PUT", `/assignments/${assignment.id}/draft`, {
    steps: [{ rating: 1 }],
    cursor: 1,
    activeMs: 1,
    savedAt: 1,
  });
  await expect(undo(scene, worked)).rejects.toThrow("someone has begun to rate 1 solution");
  await ann.submit(assignment, 1);
  const before = await snapshot(scene);
  await expect(undo(scene, worked)).rejects.toThrow("people have made 1 annotation");
  expect(await snapshot(scene)).toEqual(before);
});

test("only work done since the import stops the undo of a move", async () => {
  const scene = await createScene({ overlap: 2 });
  await scene.import(solutions(1));
  await scene.person("ann").label(1);
  await undo(scene, await scene.import(solutions(1, "task", withLabels)));
  expect([statesOf(scene), (await scene.export()).length]).toEqual([["queued"], 1]);

  await scene.import(solutions(1, "pooled"), { as: "pool" });
  const moved = await scene.import(solutions(1, "pooled"));
  await scene.person("bob").label(1);
  await expect(undo(scene, moved)).rejects.toThrow("people have made 1 annotation");
});

test("questions that are in an exam stay", async () => {
  const scene = await createScene({ "screening.questions": 2 });
  const bank = await scene.import(goldQuestions(4), { as: "screening" });
  await scene.person("ann").claim();
  await expect(undo(scene, bank)).rejects.toThrow("in someone's exam");
  expect(scene.db.select().from(golds).all()).toHaveLength(4);
});

test("a later import keeps the problems and the scorer that it shares", async () => {
  const scene = await createScene();
  const first = await scene.import(
    solutions(2, "task", () => ({ prm_score: 0.1 })),
    { scorer: "prm" },
  );
  const second = await scene.import([{ problem: "task 1", steps: ["other"], prm_score: 0.9 }], {
    scorer: "prm",
  });
  await undo(scene, first);
  expect(await scene.export({ format: "stepmark" })).toMatchObject([
    { problem: "task 1", scorers: [{ name: "prm", prm_score: 0.9 }] },
  ]);
  expect(rowCounts(scene)).toMatchObject({ problems: 1, solutions: 1, scorers: 1 });
  await undo(scene, second);
  expect(rowCounts(scene)).toEqual({});
});

test.each([
  ["has a sample of its solution", [{ ...solutions(1)[0], id: "other" }], { as: "pool" }],
  ["scored its sample", [{ id: "s", prm_score: 1 }], { scorer: "prm" }],
  ["moved its solution", [{ ...solutions(1)[0], id: "s" }], {}],
  ["labelled its solution", [{ ...solutions(1, "task", withLabels)[0], id: "s" }], {}],
])("a later import that %s must be undone first", async (_, records, options) => {
  const scene = await createScene();
  const first = await scene.import(
    solutions(1, "task", () => ({ id: "s" })),
    { as: "pool" },
  );
  const second = await scene.import(records, options);
  await expect(undo(scene, first)).rejects.toThrow(`import ${second.id} (file)`);
  await undo(scene, second);
  await undo(scene, first);
  expect(rowCounts(scene)).toEqual({});
});

test("a held-out problem stays held out when its solutions are undone", async () => {
  const scene = await createScene();
  await undo(scene, await scene.import(solutions(1, "task", () => ({ held_out: true }))));
  expect(await scene.export({ format: "stepmark" })).toMatchObject([
    { problem: "task 0", steps: null, held_out: true },
  ]);
  await scene.import(solutions(1, "task", withLabels));
  expect((await scene.exportText({ training: true })).summary.leftOut.heldOut).toBe(1);
});

test("the next import finishes an undo whose process died after hiding it", async () => {
  const scene = await createScene();
  await scene.import(solutions(2), { as: "pool" });
  const { id } = await scene.import(solutions(3));
  scene.db.$client.prepare("update imports set hidden = 1 where id = ?").run(id);
  await scene.import(solutions(1, "next"));
  expect(statesOf(scene)).toEqual(["pool", "pool", "queued"]);
  expect(rowCounts(scene)).toMatchObject({ imports: 2, problems: 3 });
});

test("gold made of an import's solution stops its undo, and no other import's", async () => {
  const scene = await createScene();
  const promoted = await scene.import(solutions(1, "promoted", withLabels));
  const other = await scene.import(solutions(1, "other", withLabels));
  await scene.admin.call("POST", "~/gold-promotions", { from: [1], minVotes: 1 });
  await expect(undo(scene, promoted)).rejects.toThrow("has made gold of some of its solutions");
  await undo(scene, other);
  expect(statesOf(scene)).toEqual(["gold"]);
});
