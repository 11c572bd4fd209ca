import { expect, test } from "vitest";
import { createScene, solutions } from "../../testing/scene.ts";

test("a renamed project keeps its work and its tasks in hand, and takes no other's name", async () => {
  const scene = await createScene();
  await scene.import(solutions(2));
  await scene.admin.call("POST", "/projects", { name: "taken" });
  const ada = scene.person("ada");
  const [task] = (await ada.claim()).assignments;
  expect((await scene.admin.attempt("PUT", "~/name", { name: "TAKEN" })).code).toBe("name-taken");
  expect((await scene.admin.attempt("PUT", "~/name", { name: "a/b" })).status).toBe(400);
  expect((await ada.attempt("PUT", "~/name", { name: "mine" })).status).toBe(403);
  expect(await scene.admin.call("PUT", "~/name", { name: "P" })).toEqual({ name: "P" });
  await scene.admin.call("PUT", "~/name", { name: "new" });
  await ada.submit(task, 1);
  expect((await scene.admin.attempt("GET", "~")).status).toBe(404);
  expect((await ada.attempt("GET", "~/desk")).body.error).toMatchObject({ code: "renamed", current: "new" });
  expect((await scene.person("outsider", null).attempt("GET", "~/desk")).code).toBe("forbidden");
  expect((await scene.admin.get("/projects/new/progress")).annotations).toBe(1);
});

test("an archived project gives out nothing and accepts what is in hand, until it is restored", async () => {
  const scene = await createScene();
  await scene.import(solutions(2));
  const ada = scene.person("ada");
  const [task] = (await ada.claim()).assignments;
  await scene.admin.call("PUT", "~/archived", { archived: true });
  expect(await ada.claim()).toEqual({ assignments: [], reason: "done", archived: true });
  await ada.submit(task, 1);
  expect(await scene.export()).toHaveLength(1);
  await scene.admin.call("PUT", "~/archived", { archived: false });
  expect(await ada.label(1)).toMatchObject([{ problem: "task 1" }]);
});

test("a project is taken back as unused only while nobody has changed it", async () => {
  const { admin } = await createScene();
  const gold = { solution: { problem: "q", steps: ["one"] }, verdict: { firstErrors: [0], explanation: "" } };
  const changes = {
    untouched: () => {},
    gold: (path) => admin.call("POST", `${path}/gold`, gold),
    settings: (path) => admin.call("PATCH", `${path}/settings`, { overlap: 3 }),
  };
  for (const [name, change] of Object.entries(changes)) {
    await admin.call("POST", "/projects", { name });
    await change(`/projects/${name}`);
    await admin.call("DELETE", `/projects/${name}/unused`);
  }
  expect((await admin.get("/projects")).map(({ name }) => name).sort()).toEqual(["gold", "p", "settings"]);
});
