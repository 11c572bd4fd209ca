import { expect, it } from "vitest";
import { createScene, solutions } from "../testing/scene.ts";

it("answers a change that takes more than one batch only when it shows", async () => {
  const scene = await createScene();
  await scene.import(solutions(2000));
  await scene.admin.call("POST", "~/solution-changes", { action: "withdraw", filter: {} });
  expect((await scene.admin.get("~/progress")).states).toMatchObject({ queued: 0, withdrawn: 2000 });
});
