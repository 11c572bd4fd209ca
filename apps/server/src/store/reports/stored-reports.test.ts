import { expect, test } from "vitest";
import { createScene } from "../../testing/scene.ts";

test("no more than two reports are worked out at once, and a third gets its turn", async () => {
  const { admin } = await createScene();
  await Promise.all(["~/trends", "~/gold-summary", "~/loop"].map((path) => admin.get(path)));
  expect(await admin.get("~/jobs?kind=report")).toHaveLength(2);
  await expect
    .poll(() => admin.get("~/loop"), { timeout: 50_000, interval: 200 })
    .toMatchObject({ computedAt: expect.any(Number), refreshing: false });
});
