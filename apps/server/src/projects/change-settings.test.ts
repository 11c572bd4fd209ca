import { expect, test } from "vitest";
import { createScene } from "../testing/scene.ts";

test("maxOverlap cannot be set under the overlap, and rises with it", async () => {
  const scene = await createScene({ overlap: 2 });
  for (const changes of [{ maxOverlap: 1 }, { overlap: 5, maxOverlap: 3 }]) {
    const { status, body } = await scene.admin.attempt("PATCH", "~/settings", changes);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining("at least the overlap")]);
  }
  await scene.set({ overlap: 5 });
  expect(scene.project().settings).toMatchObject({ overlap: 5, maxOverlap: 5 });
});
