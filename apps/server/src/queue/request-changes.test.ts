import { expect, test } from "vitest";
import { labelled, statesOf } from "../imports/testing/stored.ts";
import { checkData } from "../operations/check-data.ts";
import { changeSettings } from "../projects/change-settings.ts";
import { createScene, solutions } from "../testing/scene.ts";
import { applyAllChanges } from "./apply-changes.ts";
import { requestChangesTo } from "./request-changes.ts";

test("requests that span several batches outlive a restart, pass check meanwhile, and keep their order", async () => {
  const scene = await createScene();
  await scene.import(solutions(1200, "task", () => ({ placement: "queue", annotations: [labelled(1)] })));
  const { id } = changeSettings(scene.db, "test", scene.project().id, { overlap: 2 });
  const allButLast = Array.from({ length: 1199 }, (_, index) => index + 1);
  requestChangesTo(scene.db, id, allButLast, { placement: "withdrawn" });
  requestChangesTo(scene.db, id, [1100], { placement: "queue" });
  expect(checkData(scene.db).flatMap(({ faults }) => faults)).toEqual([]);

  await scene.restart();
  await applyAllChanges(scene.db);
  const kept = statesOf(scene).flatMap((state, index) => (state === "withdrawn" ? [] : [[index + 1, state]]));
  expect(kept).toEqual([
    [1100, "queued"],
    [1200, "queued"],
  ]);
});
