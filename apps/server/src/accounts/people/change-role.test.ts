import { expect, it } from "vitest";
import { createScene } from "../../testing/scene.ts";

it("says when an invitation changes a role, or refuses it whole if asked to", async () => {
  const { admin, person } = await createScene();
  person("rey", "reviewer");
  const invite = (more) => admin.attempt("POST", "~/people", { names: ["new", "REY"], ...more });
  expect((await invite({ changeRoles: false })).body.error).toMatchObject({
    code: "role-change",
    message: "rey is a reviewer, and would become an annotator.",
  });
  expect((await admin.get("~/people")).map(({ role }) => role)).toEqual(["admin", "reviewer"]);
  expect((await invite()).body.people.map(({ formerRole }) => formerRole)).toEqual([undefined, "reviewer"]);
});

it("takes the role from any admin but the last, and with it the other projects", async () => {
  const { admin, person } = await createScene();
  const bo = person("bo", "admin");
  await admin.call("POST", "/projects", { name: "other" });
  await bo.get("/projects/other/desk");
  const demote = (name, role) => admin.attempt("POST", "~/people", { names: [name], role });
  expect((await demote("bo")).code).toBe("is-admin");
  await demote("bo", "reviewer");
  expect((await bo.get("/me")).projects).toMatchObject([{ name: "p", role: "reviewer" }]);
  expect((await bo.attempt("GET", "~/people")).status).toBe(403);
  expect((await bo.attempt("GET", "/projects/other/desk")).status).toBe(403);
  expect((await demote("admin", "annotator")).body.error.message).toMatch(/the last admin/);
});
