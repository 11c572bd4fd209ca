import { describe, expect, it } from "vitest";
import { findCaller } from "../accounts/credentials.ts";
import { checkLink } from "../accounts/links.ts";
import { matchPerson } from "../accounts/sign-on/match-person.ts";
import { addModel } from "../llm/models.ts";
import { createScene, solutions } from "../testing/scene.ts";
import { upload } from "../testing/upload.ts";

/** "p" with its manager, beside a project that they must learn nothing of. */
async function twoTeams(settings) {
  const scene = await createScene(settings);
  await scene.admin.call("POST", "/projects", { name: "secret" });
  const [theirs] = (await scene.admin.call("POST", "/projects/secret/people", { names: ["theirs"] })).people;
  return { scene, admin: scene.admin, manager: scene.person("man", "manager"), theirs };
}

describe("a manager", () => {
  it("imports, overrules a verdict, exports and at last deletes their project", async () => {
    const { scene, manager } = await twoTeams();
    const finished = (job) => manager.get(`/jobs/${job.id}?wait=50`);
    const job = await manager.call("POST", "~/imports", {
      upload: await upload(scene, manager, "p", solutions(1)),
    });
    expect((await finished(job)).state).toBe("done");
    await scene.person("ann").label(0);
    const [{ id }] = (await manager.get("~/solutions")).solutions;
    expect((await manager.get(`~/review/${id}`)).state).toBe("done");
    await finished(await manager.call("POST", "~/exports", { keepAs: "kept" }));
    expect(await manager.get("~/exports/kept")).toContain("task 0");
    expect((await finished(await manager.call("POST", "~/deletion", { confirm: "p" }))).state).toBe("done");
    expect((await manager.get("/me")).projects).toEqual([]);
  });

  it("reaches no job, upload or export of another project by its id", async () => {
    const { scene, admin, manager } = await twoTeams();
    const job = await admin.call("POST", "/projects/secret/exports", {});
    await scene.finished(job);
    const [file] = await admin.get("/projects/secret/exports");
    const [real, made] = [
      await manager.attempt("GET", `/jobs/${job.id}`),
      await manager.attempt("GET", "/jobs/none"),
    ];
    expect([real.status, real.body]).toEqual([403, made.body]);
    expect((await manager.attempt("GET", `~/exports/${file.id}`)).status).toBe(404);
    expect((await manager.attempt("DELETE", `~/exports/${file.id}`)).status).toBe(404);

    const theirs = await upload(scene, admin, "secret", solutions(1));
    for (const [path, body] of [
      ["~/imports", { upload: theirs }],
      ["~/imports", { files: [{ upload: theirs, name: "a.json" }] }],
      ["~/imports/preview", { upload: theirs }],
      ["~/held-out", { upload: theirs }],
    ])
      expect((await manager.attempt("POST", path, body)).status, path).toBe(404);
    expect((await admin.attempt("POST", "~/imports/preview", { upload: theirs })).status).toBe(200);

    const deletion = await admin.call("POST", "/projects/secret/deletion", { confirm: "secret" });
    await scene.finished(deletion);
    expect((await manager.attempt("GET", `/jobs/${deletion.id}`)).status).toBe(403);
    await manager.get("~/audit-log");
    expect(manager.seen.join()).not.toContain("secret");
  });

  it("gets a link and a token for a new name, and neither for one that exists", async () => {
    const { scene, manager, theirs } = await twoTeams();
    const { people } = await manager.call("POST", "~/people", { names: ["new", "THEIRS"], withToken: true });
    expect(people).toEqual([
      { name: "new", link: expect.stringContaining("welcome#"), oneTime: true, token: expect.any(String) },
      { name: "theirs", link: "http://localhost/", oneTime: false },
    ]);
    expect(checkLink(scene.db, theirs.link.split("#")[1]).name).toBe("theirs");
  });

  it("keeps no way into an account that an admin gives another project, or makes an admin", async () => {
    const { scene, admin, manager } = await twoTeams();
    const post = (url, payload) => scene.app.inject({ method: "POST", url: `/api/v1${url}`, payload });
    const works = ({ token }) => findCaller(scene.db, "token", token) !== null;
    const invited = await manager.call("POST", "~/people", { names: ["x", "y", "z"], withToken: true });
    const [x, y, z] = invited.people;
    const password = "a password that the manager chose";
    expect((await post("/links/use", { secret: x.link.split("#")[1], password })).statusCode).toBe(200);

    const asked = await admin.attempt("POST", "/projects/secret/people", {
      names: ["x"],
      changeRoles: false,
    });
    expect(asked.body.error).toMatchObject({
      code: "role-change",
      message: expect.stringContaining("new link"),
    });
    expect(works(x)).toBe(true);
    const invite = async (project, name, role) =>
      (await admin.call("POST", `/projects/${project}/people`, { names: [name], role })).people[0];
    const again = await invite("secret", "x", "annotator");
    expect(again).toMatchObject({ resetFor: "man", oneTime: true });
    expect(checkLink(scene.db, again.link.split("#")[1]).name).toBe("x");
    expect((await post("/sign-in", { name: "x", password })).statusCode).toBe(401);
    expect((await invite("p", "y", "admin")).resetFor).toBe("man");
    expect(() => checkLink(scene.db, y.link.split("#")[1])).toThrow("replaced");
    await invite("p", "z", "manager");
    expect([x, y, z].map(works)).toEqual([false, false, true]);
    expect((await invite("p", "x", "admin")).resetFor, "a second reset").toBeUndefined();
  });

  it("has no way into an account that was matched by email, unless they took a token for it", async () => {
    const { scene, admin, manager } = await twoTeams();
    const names = ["a@lab.example", "b@lab.example"];
    for (const [index, address] of names.entries()) {
      await manager.call("POST", "~/people", { names: [address], withToken: index === 1 });
      const email = async () => ({ address, verified: true });
      await matchPerson(scene.db, { issuer: "lab", subject: address, email }, {});
    }
    const { people } = await admin.call("POST", "/projects/secret/people", { names });
    expect(people.map(({ resetFor }) => resetFor)).toEqual([undefined, "man"]);
  });

  it("gains nothing from another manager's invitation, even of an account made by one that they made", async () => {
    const { scene, admin, manager } = await twoTeams();
    const add = (by, project, name, role = "manager") =>
      scene.app.inject({
        method: "POST",
        url: `/api/v1/projects/${project}/people`,
        headers: { authorization: `Bearer ${by.token}` },
        payload: { names: [name], role, withToken: true },
      });
    const added = async (by, project, name) => (await add(by, project, name)).json().people[0];
    const helper = await added(await added(manager, "p", "deputy"), "p", "helper");
    const deputy = await added(admin, "secret", "deputy");
    expect((await add(deputy, "secret", "helper", "annotator")).statusCode).toBe(403);
    expect(findCaller(scene.db, "token", helper.token)).not.toBeNull();
    await add(admin, "secret", "man");
    expect((await add(deputy, "secret", "helper", "annotator")).statusCode).toBe(200);
  });

  it("takes no name that another project has or had, and is not told which", async () => {
    const { admin, manager } = await twoTeams();
    const rename = (by, from, name) => by.attempt("PUT", `/projects/${from}/name`, { name });
    const present = await rename(manager, "p", "SECRET");
    await rename(admin, "secret", "a-secret");
    const former = await rename(manager, "p", "SECRET");
    expect([former.code, former.body]).toEqual(["name-taken", present.body]);

    expect((await rename(admin, "p", "secret")).status).toBe(200);
    expect((await rename(manager, "secret", "p")).status).toBe(200);
    expect((await admin.attempt("GET", "/projects/secret")).body.error.current).toBe("p");
  });

  it("makes no admin, and unmakes none", async () => {
    const { scene, manager } = await twoTeams();
    scene.person("second", "admin");
    for (const body of [
      { names: ["man"], role: "admin" },
      { names: ["new"], role: "admin" },
      { names: ["second"], role: "annotator" },
    ])
      expect((await manager.attempt("POST", "~/people", body)).status).toBe(403);
    expect((await manager.get("~/people")).map(({ role }) => role)).toEqual(["admin", "manager", "admin"]);
  });

  it("uses only the models that an admin allows, for as long as they do", async () => {
    const { scene, admin, manager } = await twoTeams();
    for (const name of ["cheap", "dear"])
      addModel(scene.db, "test", { name, url: "http://127.0.0.1:9/v1", model: "m" });
    const statuses = async (model) => [
      (await manager.attempt("POST", "~/run-plans", { kind: "judge", model })).status,
      (await manager.attempt("POST", "~/runs", { kind: "judge", model })).status,
      (await manager.attempt("PATCH", "~/settings", { model })).status,
    ];
    await admin.call("PUT", "/projects/secret/models/cheap", { allowed: true });
    expect(await statuses("cheap")).toEqual([403, 403, 403]);
    expect(await statuses("none")).toEqual([403, 403, 403]);
    await admin.call("PUT", "~/models/cheap", { allowed: true });
    expect(await statuses("cheap")).toEqual([200, 200, 200]);
    expect((await manager.get("~/setting-choices")).models).toEqual(["cheap"]);
    expect((await manager.get("~/models")).map(({ name }) => name)).toEqual(["cheap"]);
    await manager.get("~/audit-log");
    expect(manager.seen.join()).not.toContain("dear");

    await admin.call("PUT", "~/models/cheap", { allowed: false });
    expect(scene.project().settings.model).toBe("");
    expect(await statuses("cheap")).toEqual([403, 403, 403]);
  });
});
