import { expect, test } from "vitest";
import { undoImport } from "../imports/undo-import.ts";
import { checkCounts } from "../operations/check-counts.ts";
import { createScene, inThisThread, solutions, verdict } from "../testing/scene.ts";

test("the totals follow labels, corrections, imports, dry runs and undoing", async () => {
  const scene = await createScene();
  await scene.import(solutions(4));
  const ada = scene.person("ada");
  const [first] = await ada.label(1, 2);
  await ada.submit(first, verdict(-1));
  const own = {
    solutions: 4,
    states: { queued: 2, done: 2 },
    annotations: 2,
    imported: 0,
    finishReasons: { solution: 1, found_error: 1 },
  };
  expect(await scene.admin.get("~/progress")).toMatchObject(own);

  const labelled = [{ problem: "from a file", steps: ["one", "two"], label: 1 }];
  await scene.import(labelled, { dryRun: true });
  expect(await scene.admin.get("~/progress")).toMatchObject(own);
  const { id } = await scene.import(labelled);
  expect(await scene.admin.get("~/progress")).toMatchObject({
    solutions: 5,
    annotations: 3,
    imported: 1,
    finishReasons: { solution: 1, found_error: 2 },
  });

  scene.db.$client.exec(`update imports set hidden = 1 where id = ${id}`);
  expect(await scene.admin.get("~/progress")).toMatchObject(own);
  scene.db.$client.exec("update imports set hidden = 0");
  await undoImport(scene.db, scene.project(), { id }, inThisThread);
  expect(await scene.admin.get("~/progress")).toMatchObject(own);
  expect([...checkCounts(scene.db)]).toEqual([]);
});
