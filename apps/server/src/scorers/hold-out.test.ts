import { expect, it } from "vitest";
import { undoImport } from "../imports/undo-import.ts";
import { inThisThread } from "../testing/scene.ts";
import { attempt, createLoop } from "./testing/loop.ts";

const pool = (count) =>
  Array.from({ length: count }, (_, index) => attempt(`s${index}`, `P${index}`, 2, { prm_score: 0.9 }));

it("holds out a file's problems before their solutions come, and keeps them from selection and training", async () => {
  const loop = await createLoop({ secondLook: false });
  const file = [{ problem: "P1", answer: "1", unique_id: "one" }];
  expect(await loop.holdOut(file)).toEqual({ added: 1, unseen: 1, total: 1 });
  expect(await loop.holdOut(file)).toEqual({ added: 0, unseen: 0, total: 1 });
  await loop.pool(pool(3));

  await loop.select({ count: 1 });
  await loop.select({ method: "uniform", count: 9 });
  await loop.select({ method: "held-out", count: 9 });
  expect([await loop.generation(1), await loop.generation(2), await loop.generation(3)]).toEqual([
    ["s0"],
    ["s2"],
    ["s1"],
  ]);
  expect(await loop.person("ada").label(1)).toHaveLength(3);
  const training = await loop.export({ training: true, force: true });
  expect(training.map(({ question }) => question.problem)).toEqual(["P0", "P2"]);
});

it("refuses to undo a file of held-out problems, which would release none", async () => {
  const loop = await createLoop();
  await loop.holdOut([{ problem: "P1", answer: "1" }]);
  const [{ id }] = await loop.admin.get("~/imports");
  await expect(undoImport(loop.db, loop.project(), { id }, inThisThread)).rejects.toThrow(
    "stay held out for good",
  );
});

it("takes only the problems from a file of solutions", async () => {
  const loop = await createLoop();
  await loop.holdOut(pool(2));
  expect(await loop.summary()).toMatchObject({ solutions: 0, heldOut: { problems: 2 } });
});

it("holds out a share, and a larger share adds only the difference", async () => {
  const loop = await createLoop();
  await loop.pool(pool(20));
  expect(await loop.holdOut({ share: 0.1, seed: 0 })).toMatchObject({ added: 2, total: 2 });
  expect(await loop.holdOut({ share: 0.25, seed: 0 })).toMatchObject({ added: 3, total: 5 });
  expect(await loop.summary()).toMatchObject({ pool: 15, heldOut: { pool: 5 } });
});

it("holds nothing out of a file with a bad line, and names the line", async () => {
  const loop = await createLoop();
  await expect(loop.holdOut([...pool(1), { steps: ["No problem."] }])).rejects.toThrow(/line 2/i);
  expect(await loop.summary()).toMatchObject({ problems: 0, heldOut: { problems: 0 } });
});
