import { describe, expect, it } from "vitest";
import { createScene, solutions, verdict } from "../testing/scene.ts";

describe("the quality report", () => {
  it("includes imported annotations, by each labeler's newest, and refreshes in the background", async () => {
    const scene = await createScene();
    const by = (labeler, firstError) => ({
      labeler,
      steps: verdict(firstError).steps,
      finish_reason: "found_error",
    });
    await scene.import(
      solutions(2, "task", (index) => ({ annotations: [by("x", 0), by("y", 1), by("x", 1 + index)] })),
    );
    expect(await scene.admin.get("~/quality")).toMatchObject({ computedAt: null, refreshing: true });
    await expect
      .poll(async () => (await scene.admin.get("~/quality")).refreshing, { timeout: 50_000 })
      .toBe(false);
    expect((await scene.admin.get("~/quality")).agreement.firstError).toMatchObject({ value: 0.5, n: 2 });
  });
});
