import { expect, test } from "vitest";
import { undoImport } from "../../imports/undo-import.ts";
import { checkData } from "../../operations/check-data.ts";
import { createScene, inThisThread, solutions } from "../../testing/scene.ts";

/** Two labelers' annotations of each of `count` solutions, as a PRM800K file has them. */
async function othersLabels(count, firstErrors) {
  const elsewhere = await createScene({ overlap: 2, "agreement.annotator": 0 });
  await elsewhere.import(solutions(count));
  for (const [index, firstError] of firstErrors.entries())
    await elsewhere.person(`other ${index}`).label(firstError);
  return elsewhere.export();
}

test("undoing an import ends the warning that its labels brought", async () => {
  const scene = await createScene();
  await scene.import(solutions(8));
  const ann = scene.person("ann");
  await ann.label(1);
  await scene.import(await othersLabels(8, [2, 2]));
  await scene.set({});
  expect((await ann.get("~/desk")).status).toBe("warned");
  await undoImport(scene.db, scene.project(), { id: 2 }, inThisThread);
  expect((await ann.get("~/desk")).status).toBe("active");
  expect((await scene.export({ training: true })).map(({ label }) => label.steps.length)).toEqual(
    Array(8).fill(2),
  );
  expect(checkData(scene.db).flatMap(({ faults }) => faults)).toEqual([]);
});

test("undoing an import lifts the pause that its labels brought, and leaves the work held", async () => {
  const scene = await createScene({ overlap: 2 });
  await scene.import(solutions(13));
  const [ann, bob] = [scene.person("ann"), scene.person("bob")];
  await ann.label(1);
  await scene.import(await othersLabels(12, [2, 2]));
  await scene.set({});
  await bob.label(2);
  expect((await ann.get("~/desk")).status).toBe("paused");
  await undoImport(scene.db, scene.project(), { id: 2 }, inThisThread);
  expect((await scene.admin.get("~/annotators/ann")).annotator).toMatchObject({ status: "active", held: 13 });
});

test("imported labels that a relabel replaced do not count in agreement", async () => {
  const scene = await createScene({ overlap: 2 });
  await scene.import(await othersLabels(12, [0, 3]));
  await scene.admin.call("POST", "~/solution-changes", { action: "relabel", filter: {} });
  await scene.set({});
  for (const name of ["ann", "bob"]) expect(await scene.person(name).label(1)).toHaveLength(12);
  await scene.refresh("quality");
  expect((await scene.admin.get("~/quality")).agreement).toMatchObject({
    firstError: { value: 1 },
    alphaNegative: { value: 1 },
  });
  expect(await scene.export({ training: true })).toHaveLength(12);
});
