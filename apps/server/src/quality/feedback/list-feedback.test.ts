import { describe, expect, it } from "vitest";
import { createScene, goldQuestions, solutions } from "../../testing/scene.ts";
import { rated, team } from "../../testing/team.ts";

/** A reviewer has sided with `a`, and `b` has read why. */
async function overruled(settings = {}, ofA = rated(1, 1, -1), ofB = rated(1, -1)) {
  const { a, b, rev } = await team("ab", { overlap: 2, ...settings });
  await a.label(ofA);
  const [{ id }] = await b.label(ofB);
  const decide = (decision) => rev.call("PUT", "~/review/1", decision);
  await decide({ action: "label", labels: ofA, note: "Step 2 is fine." });
  const counts = async () => {
    const { feedback, newFeedback } = await b.get("~/desk");
    return [feedback, newFeedback];
  };
  const contest = () => b.call("POST", `/assignments/${id}/contest`, { note: "It divides by zero." });
  return { b, decide, counts, contest, detail: () => b.get(`/assignments/${id}/feedback`) };
}

describe("a contest", () => {
  it.each([
    ["won", { action: "label", labels: rated(1, -1) }, { agreed: true, accepted: [1] }],
    ["lost", { action: "label", labels: rated(1, 1, -1) }, { agreed: false, accepted: [2] }],
    ["settled by a withdrawal", { action: "withdraw" }, { agreed: false, withdrawn: true }],
  ])(
    "that is %s stays in Feedback with all that was said, and is new again",
    async (_, decision, outcome) => {
      const { b, decide, counts, contest, detail } = await overruled();
      expect(await counts()).toEqual([1, 1]);
      await contest();
      expect(await counts()).toEqual([1, 0]);
      await decide({ ...decision, note: "I looked again." });
      expect(await counts()).toEqual([1, 1]);
      expect(await b.get("~/feedback")).toMatchObject([{ contest: "answered", isNew: true, ...outcome }]);
      expect(await counts()).toEqual([1, 0]);
      expect((await detail()).contest).toMatchObject({
        contested: { firstErrors: [2], explanation: "Step 2 is fine." },
        note: "It divides by zero.",
        reply: "I looked again.",
      });
    },
  );

  it("of hidden gold stays in Feedback once the gold is corrected", async () => {
    const scene = await createScene({ "gold.share": 1, "gold.feedbackBatch": 1 });
    await scene.import(goldQuestions(1), { as: "gold" });
    await scene.import(solutions(3));
    const ann = scene.person("ann");
    await ann.label(2);
    const [{ id }] = await ann.get("~/feedback");
    await ann.call("POST", `/assignments/${id}/contest`, { note: "It is the third." });
    await scene.admin.call("PATCH", "~/gold/1", { verdict: { firstErrors: [2], explanation: "So it is." } });
    expect(await ann.get("~/feedback")).toMatchObject([{ id, from: "gold", agreed: true, isNew: true }]);
  });
});

it("under every-step, names the steps that differ where the first error is the same", async () => {
  const { b } = await overruled({ protocol: "every-step" }, rated(1, -1, -1, 1), rated(1, -1, 1, -1));
  expect(await b.get("~/feedback")).toMatchObject([
    { agreed: false, wrongSteps: { own: [1, 3], verdict: [1, 2], differing: [2, 3] } },
  ]);
});

it("makes work final in History as soon as it is overruled, read or not", async () => {
  const { b } = await overruled();
  expect(await b.get("~/history")).toMatchObject([{ correctable: false }]);
});

it("keeps a practice question's explanation, until that question is put to another use", async () => {
  const scene = await createScene();
  await scene.import(goldQuestions(1), { as: "practice" });
  await scene.import(goldQuestions(30, "exam"), { as: "screening" });
  await scene.import(solutions(1));
  const ann = scene.person("ann");
  const [{ id }] = await ann.label(0, 1);
  expect(await ann.get("~/desk")).toMatchObject({ feedback: 1, newFeedback: 0 });
  expect((await ann.get(`/assignments/${id}/feedback`)).verdict.explanation).toBe("SECRET gold 0");
  await scene.admin.call("PATCH", "~/gold/1", { use: "screening" });
  expect(await ann.get("~/feedback")).toEqual([]);
});
