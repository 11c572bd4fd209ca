import { importOptionsSchema } from "@stepmark/core";
import { expect, test } from "vitest";
import { importFile } from "../../imports/import-file.ts";
import { trendsReport } from "../../solutions/activity/compute-trends.ts";
import { setClock } from "../../solutions/activity/testing/set-clock.ts";
import { createScene, inThisThread, solutions } from "../../testing/scene.ts";
import { createProject } from "../create-project.ts";
import { computeReport, defineReport } from "./compute-report.ts";
import { readReportList, storedReport } from "./stored-reports.ts";

test("no more than two reports are worked out at once, and a third gets its turn", async () => {
  const { admin } = await createScene();
  await Promise.all(["~/trends", "~/gold-summary", "~/loop"].map((path) => admin.get(path)));
  expect(await admin.get("~/jobs?kind=report")).toHaveLength(2);
  await expect
    .poll(() => admin.get("~/loop"), { timeout: 50_000, interval: 200 })
    .toMatchObject({ computedAt: expect.any(Number), refreshing: false });
});

test("a report goes out of date with its own project, and with no other", async () => {
  const scene = await createScene();
  await scene.import(solutions(2));
  const ada = scene.person("ada");
  const isStaleAfter = async (action) => {
    await scene.refresh("trends");
    await action();
    const noJobs = { isRunning: () => true };
    return storedReport({ db: scene.db, jobs: noJobs }, scene.project(), trendsReport).refreshing;
  };
  const workElsewhere = async () => {
    const other = createProject(scene.db, "test", "other", "first-error");
    const request = { path: scene.file(solutions(1)), fileName: "f", options: importOptionsSchema.parse({}) };
    await importFile(scene.db, other, request, inThisThread);
    const { assignments } = await scene.admin.call("POST", "/projects/other/claim", { count: 1 });
    for (const firstError of [0, 1]) await scene.admin.submit(assignments[0], firstError);
  };
  const [task] = (await ada.claim()).assignments;

  expect(await isStaleAfter(workElsewhere)).toBe(false);
  expect(await isStaleAfter(() => ada.submit(task, 0))).toBe(true);
  expect(await isStaleAfter(() => ada.submit(task, 1))).toBe(true);
  expect(await isStaleAfter(() => scene.set({ overlap: 2 }))).toBe(true);
  expect(await isStaleAfter(() => scene.admin.call("PATCH", "/people/ada", { disabled: true }))).toBe(true);
});

test("a report is refreshed after the clock has been set back", async () => {
  const scene = await createScene();
  await scene.refresh("trends");
  setClock(Date.now() - 86_400_000);
  await scene.import(solutions(1));
  await scene.admin.get("~/trends");
  expect(await scene.admin.get("~/jobs?kind=report")).toHaveLength(1);
});

test("any page of a stored list is that slice of it, whatever the list is called", async () => {
  const scene = await createScene();
  const long = Array.from({ length: 1250 }, (_, index) => [index, null]);
  const odd = 'by "a.b"[0] \\ é';
  const store = (lists) =>
    computeReport(
      scene.db,
      scene.project(),
      defineReport("one", () => ({ lists })),
      undefined,
      inThisThread,
    );
  const read = (list, offset, limit) =>
    readReportList(scene.db, scene.project(), { name: "one" }, list, { offset, limit });

  await store({ long, [odd]: [[1]] });
  for (const offset of [0, 1, 499, 1249, 1250, 9000])
    for (const limit of [1, 11, 501])
      expect(read("long", offset, limit)).toEqual(long.slice(offset, offset + limit));
  expect(read(odd, 0, 5)).toEqual([[1]]);

  await store({ long: [[3]] });
  expect([read("long", 0, 5), read(odd, 0, 5)]).toEqual([[[3]], []]);
});
