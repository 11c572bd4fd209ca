import { describe, expect, it } from "vitest";
import { createScene, goldQuestions, solutions, verdict } from "../testing/scene.ts";

describe("a write from a stale view", () => {
  it.each(["work", "screening"])("does not become a correction of %s", async (stage) => {
    const scene = await createScene({ "screening.questions": 2 });
    await scene.import(solutions(1));
    if (stage === "screening") await scene.import(goldQuestions(2), { as: stage });
    const ada = scene.person("ada");
    const [task] = (await ada.claim()).assignments;
    const send = (firstError, basedOn, submissionId) =>
      ada.attempt("PUT", `/assignments/${task.id}/annotation`, {
        ...verdict(firstError),
        basedOn,
        submissionId,
      });
    const stored = async () => {
      const { revision, labels } = await ada.get(`/assignments/${task.id}`);
      return [revision, labels.steps.length - 1];
    };
    expect(task.stage).toBe(stage);
    await send(1, 0, "first");
    expect(await send(0, 0, "stale")).toMatchObject({
      status: 409,
      body: { error: { code: "stale", current: 1 } },
    });
    expect((await send(1, 0, "same labels")).body).toEqual({ saved: true });
    expect(await stored()).toEqual([1, 1]);

    await send(0, 1, "stale");
    expect((await send(1, 0, "first")).body).toEqual({ saved: true, superseded: true });
    expect(await stored()).toEqual([2, 0]);
    await send(2, undefined, "a script's");
    expect(await stored()).toEqual([3, 2]);
  });

  it("loses no rating of another browser's draft, whatever their clocks say", async () => {
    const scene = await createScene();
    await scene.import(solutions(1));
    const ada = scene.person("ada");
    const [{ id }] = (await ada.claim()).assignments;
    /** Gives the answer's status, and the ratings that are then stored. */
    const save = async (writer, basedOn, savedAt, ...ratings) => {
      const draft = { steps: ratings.map((rating) => ({ rating })), cursor: 0, activeMs: 0, savedAt };
      const { status } = await ada.attempt("PUT", `/assignments/${id}/draft`, { ...draft, writer, basedOn });
      const { steps } = (await ada.get(`/assignments/${id}`)).assignment.draft;
      return [status, ...steps.map(({ rating }) => rating)];
    };
    await save("home", 0, 100, 1);
    expect(await save("home", 0, 102, 0, 1), "its own").toEqual([200, 0, 1]);
    expect(await save("home", 0, 101, 0), "its own, late").toEqual([200, 0, 1]);
    expect(await save("office", 0, 900), "a key in a stale browser").toEqual([409, 0, 1]);
    expect(await save("office", 102, 50, 1), "on purpose").toEqual([200, 1]);
    expect(await save("home", 0, 103, 1, -1), "losing nothing").toEqual([200, 1, -1]);
    expect(await save(undefined, undefined, 104, 0), "a script's").toEqual([200, 0]);

    const submit = (basedOn) =>
      ada.attempt("PUT", `/assignments/${id}/annotation`, {
        ...verdict(0),
        draft: { writer: "office", basedOn },
      });
    expect((await submit(102)).code).toBe("stale");
    expect((await submit(104)).status).toBe(200);
  });

  it("changes no setting if one that it rests on has changed, and is free to change another", async () => {
    const { admin, set, project } = await createScene();
    await set({ overlap: 2 });
    const stale = await admin.attempt("PATCH", "~/settings", {
      overlap: 3,
      idleMinutes: 9,
      basedOn: { overlap: 1, idleMinutes: 5 },
    });
    expect(stale.body.error).toMatchObject({ code: "stale", current: { overlap: 2, idleMinutes: 5 } });
    expect(project().settings.idleMinutes).toBe(5);
    await admin.call("PATCH", "~/settings", { idleMinutes: 9, basedOn: { idleMinutes: 5 } });
    expect(project().settings).toMatchObject({ overlap: 2, idleMinutes: 9 });
  });

  it("does not undo a gold's correction, unless it is sent again on purpose", async () => {
    const scene = await createScene();
    await scene.import(goldQuestions(1), { as: "gold" });
    const read = async () => (await scene.admin.get("~/gold/1")).gold;
    const { verdict, use } = await read();
    const edit = (body) => scene.admin.attempt("PATCH", "~/gold/1", body);
    await edit({ verdict: { firstErrors: [2], explanation: "Corrected" } });
    const { error } = (await edit({ verdict, basedOn: { verdict, use, retired: false } })).body;
    expect(error).toMatchObject({ code: "stale", message: expect.stringContaining("step 3") });
    expect((await read()).firstErrors).toEqual([2]);
    await edit({ verdict, basedOn: error.current });
    expect((await read()).firstErrors).toEqual([1]);
  });

  it("does not undo the edit of a prompt", async () => {
    const { admin } = await createScene();
    const [{ name, text }] = await admin.get("~/prompts");
    const save = (ending) =>
      admin.attempt("PUT", `~/prompts/${name}`, { text: text + ending, basedOn: text });
    expect((await save(" One.")).status).toBe(200);
    expect((await save(" Two.")).body.error).toMatchObject({ code: "stale", current: `${text} One.` });
  });
});
