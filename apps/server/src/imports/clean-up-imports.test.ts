import { expect, test } from "vitest";
import { createJob } from "../store/jobs/jobs.ts";
import { createScene, inThisThread, solutions } from "../testing/scene.ts";
import { cleanUpImports, projectsWithLeftovers } from "./clean-up-imports.ts";
import { rowCounts } from "./testing/stored.ts";

test("hidden rows are left to a running import, and otherwise deleted", async () => {
  const scene = await createScene();
  const project = scene.project();
  await scene.import(solutions(3));
  expect(projectsWithLeftovers(scene.db)).toEqual([]);
  scene.db.$client.exec("update imports set hidden = 1");
  expect(projectsWithLeftovers(scene.db)).toEqual([project.id]);
  const { release } = createJob(scene.db, {
    kind: "import",
    projectId: project.id,
    actor: "test",
    input: {},
  });
  expect(projectsWithLeftovers(scene.db)).toEqual([]);
  release();

  await cleanUpImports(scene.db, project, {}, inThisThread);
  expect(rowCounts(scene)).toEqual({});
});
