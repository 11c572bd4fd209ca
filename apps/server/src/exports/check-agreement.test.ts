import { describe, expect, it } from "vitest";
import { labelled } from "../imports/testing/stored.ts";
import { createScene, solutions } from "../testing/scene.ts";
import { rated, team } from "../testing/team.ts";

const warningsOf = async (scene) => (await scene.exportText({ training: true })).summary.warnings;

describe("the agreement that a training export needs", () => {
  it("is on wrong steps alone, and is met at the threshold itself", async () => {
    const { scene, a, b } = await team("ab", { overlap: 2, "agreement.project": 1 }, solutions(2));
    await a.label(rated(1, 1, -1));
    await b.label(rated(0, 0, -1));
    expect(await warningsOf(scene)).toEqual([]);
  });

  /** A project in which two people named these pairs of first errors, each so many times. */
  async function labelledTwice(...groups) {
    const scene = await createScene();
    for (const [count, x, y] of groups) {
      const annotations = [labelled(x, "x"), labelled(y, "y")];
      await scene.import(solutions(count, `${x} and ${y}`, () => ({ annotations })));
    }
    return scene;
  }

  it("only warns on one shared step", async () => {
    const [warning] = await warningsOf(await labelledTwice([1, 0, -1]));
    expect(warning).toMatch(/-1.00 to 1.00, on 1 step.*Too few solutions/);
  });

  it.each([40, 400])("only warns where 19 in 20 of %i solutions agree and errors are rare", async (count) => {
    const [warning] = await warningsOf(await labelledTwice([count * 0.95, -1, -1], [count * 0.05, 3, -1]));
    expect(warning).toMatch(/Too few steps are negative.*same first error in 95%/);
    expect(warning).not.toContain("-0.00");
  });

  it("refuses where people do disagree, and says what can lift it", async () => {
    const scene = await labelledTwice([20, 1, 1], [20, 1, 2]);
    const { message } = await warningsOf(scene).catch((error) => error);
    expect(message).toMatch(/Reviewing cannot lift this.*Quality page.*relabel.*agreement.project.*--force/);
  });

  it.each([
    ["held work", "POST", "~/annotators/c/actions", { action: "pause" }],
    [
      "withdrawn solutions",
      "POST",
      "~/solution-changes",
      { action: "withdraw", filter: { ids: "2,3,4,5,6,7,8,9,10,11,12" } },
    ],
  ])("leaves out %s", async (_, ...request) => {
    const { scene, a, b, c } = await team("abc", { overlap: 2, maxOverlap: 2 }, solutions(12));
    await a.label(1);
    await b.label(1, 1);
    await c.label(0);
    await expect(warningsOf(scene)).rejects.toMatchObject({ code: "low-agreement" });
    await scene.admin.call(...request);
    expect(await warningsOf(scene)).toEqual([]);
  });
});
