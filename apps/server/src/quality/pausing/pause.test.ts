import { seededRandom } from "@stepmark/core";
import { describe, expect, it } from "vitest";
import { claimAssignments } from "../../labelling/claim-assignments.ts";
import { createScene, goldQuestions, solutions } from "../../testing/scene.ts";

/** A project in which the test says whether the next assignments are gold or real work. */
async function watched(settings) {
  const scene = await createScene(settings);
  await scene.import(solutions(20));
  await scene.import(goldQuestions(30), { as: "gold" });
  const ann = scene.person("ann");
  const next = async (share, answer, count) => {
    await scene.set({ "gold.share": share });
    return ann.label(answer, count);
  };
  return {
    scene,
    ann,
    work: (count) => next(0, 1, count),
    hit: (count) => next(1, 1, count),
    miss: (count) => next(1, 3, count),
    row: async (name = "ann") => (await scene.admin.get(`~/annotators/${name}`)).annotator,
    act: (action) => scene.admin.call("POST", "~/annotators/ann/actions", { action }),
    trainable: async () => (await scene.export({ training: true })).map((line) => line.question.problem),
    edit: async ({ problem }, change) => {
      const { id } = (await scene.admin.get("~/gold")).golds.find((gold) => gold.problem === problem);
      return scene.admin.call("PATCH", `~/gold/${id}`, change);
    },
  };
}

const correctedTo = (firstError) => ({ verdict: { firstErrors: [firstError], explanation: "" } });

// At 75% against 45% a miss adds ln(0.55 / 0.25) = 0.788, so five pass the warning at 3.5 and seven the limit at 5.5.
describe("missing hidden gold", () => {
  it("warns at the fifth miss and pauses at the seventh, across a restart, and says why", async () => {
    const { scene, ann, miss, row } = await watched();
    const statuses = [];
    for (let count = 0; count < 7; count++) {
      await miss(1);
      if (count === 5) await scene.restart();
      statuses.push((await row()).status);
    }
    expect(statuses).toEqual(["active", "active", "active", "active", "warned", "warned", "paused"]);
    expect(await ann.claim()).toEqual({ assignments: [], reason: "paused" });
    expect((await ann.get("~/desk")).notice).toMatch(
      /^You were paused after missing 7 of the last 7 gold questions\./,
    );
    expect(await ann.get("~/feedback")).toHaveLength(7);
    const log = (await scene.admin.get("~/audit-log")).entries.filter(({ topic }) => topic === "status");
    expect(log.map(({ summary }) => summary)).toEqual([
      expect.stringMatching(/^ann was paused/),
      expect.stringMatching(/^Warned ann/),
    ]);
  });

  it("brings a warned person more gold", async () => {
    const { scene, ann, miss } = await watched();
    await scene.set({ "gold.share": 0.1 });
    const isGoldAt = (person, draw) =>
      claimAssignments(
        scene.db,
        scene.project(),
        person.user,
        1,
        () => draw,
      ).assignments[0].problem.startsWith("gold");
    expect(isGoldAt(scene.person("bo"), 0.2)).toBe(false);
    await miss(5);
    await scene.set({ "gold.share": 0.1 });
    expect(isGoldAt(ann, 0.2)).toBe(true);
  });

  it("holds the work that no run of good gold vouches for, outstanding submits included", async () => {
    const { scene, ann, work, hit, miss, row, trainable } = await watched();
    await work(1);
    await miss(1);
    await work(1);
    await hit(9);
    await work(1);
    await miss(1);
    await hit(1);
    await work(1);
    await miss(6);
    await scene.set({ "gold.share": 0 });
    const [outstanding] = (await ann.claim(1)).assignments;
    await scene.set({ "gold.share": 1 });
    await ann.submit((await ann.claim(2)).assignments[1], 3);
    await ann.submit(outstanding, 1);
    expect(await row()).toMatchObject({
      status: "paused",
      held: 3,
      pause: "was paused after missing 8 of the last 9 gold questions",
    });
    expect(await trainable()).toEqual(["task 0", "task 1"]);
    expect((await scene.exportText({ training: true })).summary.leftOut.held).toBe(3);
    await scene.set({ "gold.share": 0 });
    expect((await scene.person("bo").claim()).assignments[0].problem).toBe("task 5");
  });

  it("can be followed by a release, and by a reinstatement that starts the test at zero", async () => {
    const { work, miss, row, act, trainable } = await watched();
    await work(2);
    await miss(7);
    await act("reinstate");
    expect(await row()).toMatchObject({ status: "active", evidence: 0, held: 2 });
    expect(await trainable()).toEqual([]);
    await act("release");
    await work(1);
    expect(await miss(8)).toHaveLength(7);
    expect(await trainable()).toEqual(["task 0", "task 1"]);
  });

  it("can be followed by relabelling, by other people, with the old work kept on record", async () => {
    const { scene, work, miss, act } = await watched();
    await work(2);
    await miss(7);
    await act("relabel");
    await act("reinstate");
    expect((await work(1))[0].problem).toBe("task 2");
    expect((await scene.person("bo").label(3, 2)).map(({ problem }) => problem)).toEqual([
      "task 0",
      "task 1",
    ]);
    expect((await scene.export({ training: true })).map((line) => line.label.steps.length)).toEqual([
      4, 4, 2,
    ]);
    expect((await scene.export({ format: "stepmark" }))[0].annotations.map((each) => each.standing)).toEqual([
      "discarded",
      undefined,
    ]);
  });
});

describe("a pause", () => {
  it("holds a correction to work that it had left counted", async () => {
    const { ann, work, hit, act, trainable } = await watched();
    const [first] = await work(2);
    await hit(7);
    await act("pause");
    await ann.submit(first, 3);
    expect(await trainable()).toEqual(["task 1"]);
  });

  it("and its release never bring back work that was sent to be relabelled", async () => {
    const { scene, work, miss, act, edit, trainable } = await watched();
    await work(1);
    const [wrong] = await miss(7);
    await act("relabel");
    await edit(wrong, { retired: true });
    await work(1);
    for (const action of ["pause", "release"]) await act(action);
    expect(await trainable()).toEqual(["task 1"]);
    expect((await scene.export({ format: "stepmark" }))[0].annotations[0].standing).toBe("discarded");
  });
});

describe("a regrade", () => {
  it("does not lift an admin's pause", async () => {
    const { ann, miss, act, edit } = await watched();
    const [wrong] = await miss(1);
    await act("pause");
    expect((await edit(wrong, correctedTo(3))).changes).toEqual([]);
    expect((await ann.claim()).reason).toBe("paused");
  });

  it("does not lift a pause that was due, whatever was answered after it", async () => {
    const { ann, miss, edit } = await watched();
    await miss(6);
    const [seventh, outstanding] = (await ann.claim(2)).assignments;
    await ann.submit(seventh, 3);
    await ann.submit(outstanding, 3);
    await edit(outstanding, correctedTo(3));
    expect((await ann.claim()).reason).toBe("paused");
  });

  it("follows a change of the pass mark", async () => {
    const { scene, miss, row } = await watched();
    await miss(4);
    await scene.set({ "screening.passMark": 0.95 });
    expect((await row()).status).toBe("warned");
  });

  it("says whose status would change, and then lifts a pause that rested on wrong gold", async () => {
    const { work, miss, row, edit, trainable } = await watched();
    await work(1);
    const [wrong] = await miss(7);
    const expected = {
      regraded: 1,
      changes: [{ name: "ann", from: "paused", to: "warned", needsConsent: false, releases: 1 }],
    };
    expect(await edit(wrong, { ...correctedTo(3), dryRun: true })).toEqual(expected);
    expect((await row()).status).toBe("paused");
    expect(await edit(wrong, correctedTo(3))).toEqual(expected);
    expect(await row()).toMatchObject({ status: "warned", gold: { agreed: 1, answered: 7 } });
    expect(await trainable()).toEqual(["task 0"]);
  });

  it("leaves held what an earlier pause holds", async () => {
    const { work, miss, act, edit, trainable } = await watched();
    await work(1);
    await miss(7);
    await act("reinstate");
    await work(1);
    await edit((await miss(7))[0], { retired: true });
    expect(await trainable()).toEqual(["task 1"]);
  });

  it("pauses nobody without the admin's word", async () => {
    const { hit, miss, row, edit } = await watched();
    const [first] = await hit(1);
    await miss(6);
    expect((await edit(first, correctedTo(0))).changes).toEqual([
      { name: "ann", from: "warned", to: "paused", needsConsent: true },
    ]);
    expect((await row()).status).toBe("warned");
    await edit(first, { enforce: true });
    expect((await row()).status).toBe("paused");
  });

  it("passes someone who failed on a retired question, and fails nobody unasked", async () => {
    const { scene, ann, row, edit } = await watched({ "screening.questions": 4, "screening.passMark": 1 });
    await scene.import(goldQuestions(4, "exam"), { as: "screening" });
    const [missed, agreed] = await ann.label((_, index) => (index === 0 ? 3 : 1));
    expect((await edit(missed, { retired: true })).changes).toEqual([
      { name: "ann", from: "failed", to: "active", needsConsent: false },
    ]);
    expect((await edit(agreed, correctedTo(0))).changes).toEqual([
      { name: "ann", from: "active", to: "failed", needsConsent: true },
    ]);
    expect(await row()).toMatchObject({ status: "active", screening: { agreed: 2, questions: 3 } });
  });
});

describe("disagreeing with peers", () => {
  async function crowd(names, settings) {
    const scene = await createScene({ overlap: 2, maxOverlap: 2, ...settings });
    await scene.import(solutions(90));
    const people = names.map((name) => scene.person(name));
    const random = seededRandom(3);
    for (let turn = 0; turn < 400; turn++) {
      const person = people[Math.floor(random() * people.length)];
      await person.label(person.name === "bad" ? 3 : 1, 1);
    }
    return Object.fromEntries(
      (await scene.admin.get("~/quality")).annotators.map(({ name, status }) => [name, status]),
    );
  }

  it("pauses the one who differs, and none of their peers", async () => {
    expect(await crowd(["bad", "a", "b", "c"])).toEqual({
      bad: "paused",
      a: "active",
      b: "active",
      c: "active",
    });
  });

  it("pauses nobody on one peer's word, or with the threshold at 0", async () => {
    expect(await crowd(["bad", "a"])).toEqual({ bad: "active", a: "active" });
    expect((await crowd(["bad", "a", "b", "c"], { "agreement.annotator": 0 })).bad).toBe("active");
  });
});

describe("conduct", () => {
  it("flags very fast work and many give-ups, and pauses nobody", async () => {
    const scene = await createScene();
    await scene.import(solutions(60));
    await scene
      .person("fast")
      .label({ steps: [{ rating: -1 }], finishReason: "found_error", activeMs: 400 }, 12);
    await scene.person("quits").label("give_up", 12);
    await scene.person("steady").label(1, 12);
    await scene.refresh("quality");
    const { annotators } = await scene.admin.get("~/quality");
    expect(annotators.map(({ status, flags, medianMs }) => [status, flags, medianMs])).toEqual([
      ["active", ["fast"], 400],
      ["active", ["gives-up"], null],
      ["active", [], 60_000],
    ]);
    expect(annotators.map(({ tooFast }) => tooFast)).toEqual([12, 0, 0]);
    expect(await scene.admin.get("~/solution-count?annotator=fast&tooFast=true")).toMatchObject({
      count: 12,
    });
  });
});
