import { expect, it } from "vitest";
import { createProject } from "../../store/create-project.ts";
import { setMembership } from "../../store/members.ts";
import { createScene, goldQuestions, solutions } from "../../testing/scene.ts";
import { upload } from "../../testing/upload.ts";

/** The scene's project becomes "school", where ann passes and bo fails. A new "p" has an exam of its own. */
async function twoExams() {
  const scene = await createScene({ "screening.questions": 2 });
  await scene.import(goldQuestions(2), { as: "screening" });
  const [ann, bo] = [scene.person("ann"), scene.person("bo")];
  await ann.label(1);
  await bo.label(3);
  await scene.admin.call("PUT", "~/name", { name: "school" });
  await scene.admin.call("POST", "/projects", { name: "p" });
  await scene.admin.call("POST", "~/people", { names: ["ann", "bo"] });
  await scene.set({ "screening.questions": 2 });
  for (const [records, as] of [
    [goldQuestions(2), "screening"],
    [solutions(3), "tasks"],
  ]) {
    const id = await upload(scene, scene.admin, "p", records);
    await scene.finished(await scene.admin.call("POST", "~/imports", { upload: id, as }));
  }
  const stage = async (person) => (await person.claim()).assignments[0].stage;
  return { scene, ann, bo, stage };
}

it("a pass elsewhere counts while that project is named and the person is not paused there", async () => {
  const { scene, ann, bo, stage } = await twoExams();
  expect(await stage(ann)).toBe("screening");
  await scene.set({ "screening.acceptFrom": ["SCHOOL"] });
  expect([await stage(ann), await stage(bo)]).toEqual(["work", "screening"]);
  expect((await scene.admin.get("~/annotators/ann")).annotator).toMatchObject({
    status: "active",
    passedIn: "school",
  });

  await scene.admin.call("POST", "/projects/school/annotators/ann/actions", { action: "pause" });
  expect(await stage(ann)).toBe("screening");
  await scene.admin.call("POST", "/projects/school/annotators/ann/actions", { action: "reinstate" });
  await scene.admin.call("PUT", "/projects/school/name", { name: "academy" });
  expect(await stage(ann)).toBe("work");

  await scene.set({ "screening.acceptFrom": [] });
  expect(await stage(ann)).toBe("screening");
  await scene.set({ "screening.acceptFrom": ["academy"] });
  await scene.finished(await scene.admin.call("POST", "/projects/academy/deletion", { confirm: "academy" }));
  expect((await scene.admin.get("~")).settings["screening.acceptFrom"]).toEqual([]);
  expect(await stage(ann)).toBe("screening");
});

it("a manager can name only their own projects, and cannot tell another from none", async () => {
  const scene = await createScene();
  const manager = scene.person("man", "manager");
  setMembership(
    scene.db,
    createProject(scene.db, "test", "mine", "first-error").id,
    manager.user.id,
    "manager",
  );
  setMembership(
    scene.db,
    createProject(scene.db, "test", "theirs", "first-error").id,
    manager.user.id,
    "reviewer",
  );
  const name = async (who, ...names) =>
    (await who.attempt("PATCH", "~/settings", { "screening.acceptFrom": names })).status;
  expect([await name(manager, "mine"), await name(manager, "theirs"), await name(manager, "none")]).toEqual([
    200, 403, 403,
  ]);
  expect([
    await name(scene.admin, "none"),
    await name(scene.admin, "p"),
    await name(scene.admin, "theirs"),
  ]).toEqual([400, 400, 200]);
  expect(await name(manager, "theirs", "mine")).toBe(200);
});
