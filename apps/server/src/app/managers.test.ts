import { describe, expect, it } from "vitest";
import { checkLink } from "../accounts/links.ts";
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
