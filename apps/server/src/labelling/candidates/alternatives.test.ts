import { describe, expect, it, vi } from "vitest";
import { removeModel } from "../../llm/models.ts";
import { FAULTS } from "../../runs/testing/scripted-server.ts";
import { createScene, goldQuestions, solutions, verdict } from "../../testing/scene.ts";
import { createModelScene } from "./testing/model-scene.ts";

const OFFERED = ["Idle 2", "Right 2", "Wrong 2"];
const ask = (person, { id }, step) => person.call("POST", `/assignments/${id}/alternatives`, { step });
const rating = (texts) => ({
  ...verdict(1),
  steps: [{ rating: 1 }, { rating: -1, alternatives: texts.map((text) => ({ text, rating: 0 })) }],
});

async function holding(settings, records = solutions(1)) {
  const scene = await createModelScene(settings);
  await scene.import(records);
  const ada = scene.person("ada");
  return { scene, server: scene.server, ada, task: (await ada.claim()).assignments[0] };
}

describe("alternatives on demand", () => {
  it("come from the steps before the error, are paid for once, and reach the export", async () => {
    const { scene, server, ada, task } = await holding(
      {},
      solutions(1, "task", () => ({ ground_truth_answer: "SECRET" })),
    );
    const offer = { texts: OFFERED, failure: null };
    expect(await Promise.all([ask(ada, task, 1), ask(ada, task, 1)])).toEqual([offer, offer]);
    await scene.restart();
    expect(await ask(ada, task, 1)).toEqual(offer);
    expect(server.requests).toHaveLength(3);
    expect(server.requests[0].prompt).toMatch(/task 0\n\nSteps so far:\none$/);
    expect(server.requests[0].prompt).not.toContain("SECRET");

    await ada.submit(task, rating(OFFERED));
    const [{ label }] = await scene.export();
    expect(label.steps[1].completions.map(({ text }) => text)).toEqual(["two", ...OFFERED]);
  });

  it("are checked against what this assignment was served at this step", async () => {
    const { scene, ada, task } = await holding({ overlap: 2, "require.alternatives": true });
    const bo = scene.person("bo");
    const [other] = (await bo.claim()).assignments;
    await ask(ada, task, 1);
    await ask(ada, task, 0);
    const code = async (person, { id }, texts) =>
      (await person.attempt("PUT", `/assignments/${id}/annotation`, rating(texts))).code;
    expect(await code(ada, task, ["Right 1"])).toBe("unknown-alternative");
    expect(await code(bo, other, OFFERED)).toBe("unknown-alternative");
    expect(await code(ada, task, ["Right 2"])).toBe("alternatives-unrated");
    expect(await code(ada, task, OFFERED)).toBeUndefined();
    expect((await bo.attempt("POST", `/assignments/${task.id}/alternatives`, { step: 1 })).status).toBe(404);
  });

  it("never hold up a submit, even where they are required", async () => {
    const { scene, server, ada } = await holding({ "require.alternatives": true }, solutions(2));
    const [slow, unseen] = (await ada.claim(2)).assignments;
    await ask(ada, unseen, 1);
    await ada.submit(unseen, 1);
    server.script = () => FAULTS.hang;
    const asking = ask(ada, slow, 1);
    await vi.waitFor(() => expect(server.requests).toHaveLength(6));
    await ada.submit(slow, 1);
    expect(await scene.export()).toHaveLength(2);
    server.close();
    expect(await asking).toEqual({ texts: [], failure: "failed" });
  });

  it("leave out broken replies, repeats, numbering and the step itself", async () => {
    const { scene, server, ada, task } = await holding();
    await scene.set({ "model.candidates": 9 });
    const says = [
      "two",
      "A",
      "A",
      "<think>Hm</think>**Step 2:** B\n\n$$x$$\n\nStep 3: C",
      "<think>Hm</think>",
    ];
    const replies = [
      ...says.map(FAULTS.says),
      FAULTS.cutOff,
      FAULTS.refused,
      FAULTS.notJson,
      FAULTS.rateLimit(60),
    ];
    server.script = (index) => replies[index];
    expect(await ask(ada, task, 1)).toEqual({ texts: ["A", "B\n\n$$x$$"], failure: null });
  });

  it("are asked for at most five times an assignment, failures included, and name no server", async () => {
    const { server, ada, task } = await holding();
    await ask(ada, task, 0);
    server.script = (index) => (index % 2 ? FAULTS.serverError : FAULTS.status(401, "No key"));
    const failures = [];
    for (const step of [1, 1, 2, 3, 3, 0]) failures.push((await ask(ada, task, step)).failure);
    expect(failures).toEqual(["failed", "failed", "failed", "failed", "spent", null]);
    expect(server.requests).toHaveLength(15);
    expect(ada.seen.join()).not.toMatch(/127\.0\.0\.1|No key|Out of memory/);
  });

  it("cost the same calls on hidden gold as on real work, however many have seen the gold", async () => {
    const scene = await createModelScene({ "gold.share": 1 });
    await scene.import(solutions(2));
    await scene.import(goldQuestions(1), { as: "gold" });
    const seen = [];
    for (const person of [scene.person("ada"), scene.person("bo")]) {
      for (const task of (await person.claim(2)).assignments)
        seen.push([
          task.problem.slice(0, 4),
          (await ask(person, task, 1)).texts,
          scene.server.requests.length,
        ]);
    }
    expect(seen).toEqual(
      ["gold", "task", "gold", "task"].map((kind, index) => [kind, OFFERED, 3 * (index + 1)]),
    );
  });

  it("are not offered in the exam, or once the model is removed", async () => {
    const { scene, server, ada, task } = await holding({ "screening.questions": 1 });
    removeModel(scene.db, "test", "m");
    expect(await ask(ada, task, 1)).toEqual({ texts: [], failure: "no-model" });
    await scene.import(goldQuestions(1), { as: "screening" });
    const bo = scene.person("bo");
    const [{ id }] = (await bo.claim()).assignments;
    expect((await bo.attempt("POST", `/assignments/${id}/alternatives`, { step: 1 })).code).toBe(
      "not-offered",
    );
    expect(server.requests).toEqual([]);
  });

  it("are asked for with the project's own prompt", async () => {
    const { scene, server, ada, task } = await holding();
    await scene.admin.call("PUT", "~/prompts/step", {
      text: "Go on with {{problem}}. Steps so far:\n{{steps}}",
    });
    await ask(ada, task, 1);
    expect(server.requests[0].prompt).toBe("Go on with task 0. Steps so far:\none");
  });

  it("need a model that the operator has connected", async () => {
    const { admin } = await createScene();
    const { body } = await admin.attempt("PATCH", "~/settings", { model: "http://127.0.0.1:1/v1" });
    expect(body.error.message).toContain("stepmark model add");
  });
});
