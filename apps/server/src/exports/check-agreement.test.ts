import { describe, expect, it } from "vitest";
import { solutions } from "../testing/scene.ts";
import { rated, team } from "../testing/team.ts";

const warningsOf = async (scene) => (await scene.exportText({ training: true })).summary.warnings;

describe("the agreement that a training export needs", () => {
  it("is on wrong steps alone, and is met at the threshold itself", async () => {
    const { scene, a, b } = await team("ab", { overlap: 2, "agreement.project": 1 }, solutions(2));
    await a.label(rated(1, 1, -1));
    await b.label(rated(0, 0, -1));
    expect(await warningsOf(scene)).toEqual([]);
  });

  it.each([
    ["held work", "POST", "~/annotators/c/actions", { action: "pause" }],
    ["a withdrawn solution", "PUT", "~/review/2", { action: "withdraw" }],
  ])("leaves out %s", async (_, ...request) => {
    const { scene, a, b, c } = await team("abc", { overlap: 2, maxOverlap: 2 }, solutions(2));
    await a.label(1);
    await b.label(1, 1);
    await c.label(0);
    await expect(warningsOf(scene)).rejects.toMatchObject({ code: "low-agreement" });
    await scene.admin.call(...request);
    expect(await warningsOf(scene)).toEqual([]);
  });
});
