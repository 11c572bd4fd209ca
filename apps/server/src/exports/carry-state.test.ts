import { describe, expect, it } from "vitest";
import { copyOf, stepmarkText } from "../imports/testing/stored.ts";
import { createScene, solutions } from "../testing/scene.ts";
import { team } from "../testing/team.ts";

const training = async (scene) => (await scene.exportText({ training: true, force: true })).text;
const wrongAnswer = solutions(1, "task", () => ({ is_correct: false }));

/** Each makes a project of one solution, and says whether that is fit to train on. */
const CASES = {
  "a pilot solution with one of its two verdicts": async () => {
    const { scene, rev } = await team("");
    await scene.admin.call("POST", "~/pilot", { count: 1 });
    await rev.label(1);
    return [scene, false];
  },
  "gold that was promoted": () => promoted(false),
  "gold that was promoted and retired": () => promoted(true),
  "a contested verdict": async () => {
    const { scene, a } = await team("a");
    const [task] = await a.label(1);
    const labels = { steps: [{ rating: -1 }], finishReason: "found_error" };
    await scene.admin.call("PUT", "~/review/1", { action: "label", labels });
    await a.call("POST", `/assignments/${task.id}/contest`, { note: "Step 1 is right." });
    return [scene, false];
  },
  "one verdict at overlap 2": async () => {
    const { scene, a } = await team("a", { overlap: 2 });
    await a.label(1);
    return [scene, false];
  },
  "two against one where all must agree": async () => {
    const { scene, a, b, c } = await team("abc", { overlap: 3, "agreement.solution": 1 });
    for (const person of [a, b, c]) await person.label(person === c ? 2 : 1);
    return [scene, false];
  },
  "a wrong answer with no error, and no second look": async () => {
    const { scene, a } = await team("a", { secondLook: false }, wrongAnswer);
    await a.label(-1);
    return [scene, true];
  },
};

async function promoted(retired) {
  const { scene, a } = await team("a");
  await a.label(1);
  await scene.admin.call("POST", "~/gold-promotions", { from: [1] });
  await scene.admin.call("PATCH", "~/gold/1", { retired });
  return [scene, false];
}

describe("a stepmark export, imported into a new project", () => {
  it.each(Object.keys(CASES))("gives the same training export for %s", async (name) => {
    const [scene, fit] = await CASES[name]();
    const copy = await copyOf(scene);
    expect((await training(scene)) !== "").toBe(fit);
    expect(await training(copy)).toBe(await training(scene));
    expect(await stepmarkText(copy)).toBe(await stepmarkText(scene));
  });

  it("brings a contest to the reviewer, who can settle it", async () => {
    const copy = await copyOf((await CASES["a contested verdict"]())[0]);
    const { reason, annotations } = await copy.admin.get("~/review/1");
    expect([reason, annotations[0].contest]).toEqual(["contested", "Step 1 is right."]);
    await copy.admin.call("PUT", "~/review/1", { action: "accept", annotation: annotations[0].id });
    expect(await training(copy)).not.toBe("");
  });

  it("keeps a solution's overlap only until the admin changes that setting", async () => {
    const copy = await copyOf((await CASES["one verdict at overlap 2"]())[0]);
    await copy.set({ secondLook: false });
    expect(await training(copy)).toBe("");
    for (const overlap of [3, 1]) await copy.set({ overlap });
    expect(await training(copy)).not.toBe("");
  });

  it("keeps withdrawn solutions out of training when it goes to the pool", async () => {
    const [[scene], copy] = [await promoted(true), await createScene()];
    await copy.import(copy.file(await stepmarkText(scene)), { as: "pool" });
    expect(await training(copy)).toBe("");
  });

  it("warns under another protocol", async () => {
    const [{ scene, a }, copy] = [await team("a", { protocol: "every-step" }), await createScene()];
    await a.label(-1);
    const { notes } = await copy.import(copy.file(await stepmarkText(scene)));
    expect(notes).toContainEqual(expect.stringContaining("another protocol"));
  });
});
