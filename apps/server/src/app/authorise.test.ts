import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { describe, expect, it } from "vitest";
import { createProject } from "../store/create-project.ts";
import { createScene, solutions, verdict } from "../testing/scene.ts";
import { buildApp } from "./build-app.ts";

// Written out here, apart from the routes' own declarations. Whatever is not listed is for a project's managers.
const OPEN_TO = {
  anyone: [
    "POST /links/check",
    "POST /links/use",
    "POST /sign-in",
    "GET /sign-on",
    "POST /sign-on/start",
    "GET /sign-on/callback",
    "POST /join/check",
    "POST /join",
    "POST /join/decline",
    "POST /join/resume",
  ],
  outsider: [
    "POST /sign-out",
    "GET /me",
    "PUT /me/password",
    "GET /me/credentials",
    "POST /me/tokens",
    "POST /me/sign-on",
    "POST /me/personal-link",
    "DELETE /me/credentials/{id}",
    // These find only the caller's own assignments.
    "GET /assignments/{id}",
    "GET /assignments/{id}/images/{image}",
    "PUT /assignments/{id}/annotation",
    "PUT /assignments/{id}/draft",
    "GET /assignments/{id}/feedback",
    "POST /assignments/{id}/contest",
    "POST /assignments/{id}/alternatives",
    "POST /assignments/{id}/candidates",
  ],
  annotator: [
    "POST /projects/{name}/claim",
    "POST /projects/{name}/renew",
    "GET /projects/{name}/desk",
    "GET /projects/{name}/history",
    "GET /projects/{name}/feedback",
    "GET /projects/{name}/guidelines",
    "PUT /projects/{name}/guidelines/seen",
    "GET /projects/{name}/my-time",
    "GET /projects/{name}/completion",
  ],
  reviewer: [
    "GET /projects/{name}/review",
    "GET /projects/{name}/review/{id}",
    "PUT /projects/{name}/review/{id}",
    "GET /projects/{name}/solutions/{id}/images/{image}",
    "POST /projects/{name}/spot-checks/claim",
  ],
  manager: [],
  admin: [
    "GET /projects",
    "POST /projects",
    "GET /models",
    "PUT /sign-on",
    "GET /projects/{name}/webhooks",
    "POST /projects/{name}/deliveries/{id}/resend",
    "PUT /projects/{name}/models/{model}",
    "PATCH /people/{person}",
    "POST /people/{person}/reset",
  ],
};
const LEVELS = Object.keys(OPEN_TO);

describe("access", () => {
  it("has no route that the API's description lacks, but for two that hold no data", async () => {
    const scene = await createScene();
    const served = [];
    const listen = ({ fastify }) =>
      fastify.addHook("onRoute", ({ method, url }) => {
        for (const each of [method].flat()) if (each !== "HEAD") served.push(`${each} ${url}`);
      });
    subscribe("fastify.initialization", listen);
    const app = await buildApp(scene.db).finally(() => unsubscribe("fastify.initialization", listen));
    await app.close();
    const { paths } = (await scene.app.inject("/api/v1/openapi.json")).json();
    const undescribed = served.filter((route) => {
      const [method, url] = route.split(" ");
      return !paths[url.replace(/:(\w+)/g, "{$1}")]?.[method.toLowerCase()];
    });
    // Only a build serves the pages.
    expect(undescribed).toEqual(["GET /healthz", "GET /api/v1/openapi.json"]);
  });

  it("is as listed, for every route with every role", async () => {
    const scene = await createScene();
    const other = createProject(scene.db, "test", "other", "first-error");
    const { paths } = (await scene.app.inject("/api/v1/openapi.json")).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace("/api/v1", "")}`),
    );
    expect(routes).toEqual(expect.arrayContaining(Object.values(OPEN_TO).flat()));

    // The handlers are cut off, so that an allowed request changes nothing and is seen to get through.
    const app = await buildApp(scene.db);
    app.addHook("preParsing", async (_, reply) => reply.status(204).send());
    const callers = {
      anyone: null,
      outsider: scene.person("outsider", null),
      annotator: scene.person("ann"),
      reviewer: scene.person("rev", "reviewer"),
      manager: scene.person("man", "manager"),
      "manager of another": scene.person("stranger", null),
      admin: scene.admin,
    };
    await scene.admin.call("POST", `/projects/${other.name}/people`, {
      names: ["outsider"],
      role: "reviewer",
    });

    await scene.admin.call("POST", `/projects/${other.name}/people`, {
      names: ["stranger"],
      role: "manager",
    });
    const job = await scene.admin.call("POST", "~/exports", {});

    const actual = [];
    const expected = [];
    for (const route of routes) {
      const [method, path] = route.split(" ");
      const needed = LEVELS.indexOf(LEVELS.find((level) => OPEN_TO[level].includes(route)) ?? "manager");
      for (const [level, caller] of Object.entries(callers)) {
        const url = `/api/v1${path
          .replace("{name}", "p")
          .replace("/jobs/{id}", `/jobs/${job.id}`)
          .replace(/\{\w+\}/g, "1")}`;
        const { statusCode } = await app.inject({
          method,
          url,
          headers: caller ? { authorization: `Bearer ${caller.token}` } : {},
        });
        actual.push(`${route} as ${level}: ${statusCode}`);
        const rank = LEVELS.indexOf(level === "manager of another" ? "outsider" : level);
        expected.push(`${route} as ${level}: ${rank >= needed ? 204 : caller ? 403 : 401}`);
      }
    }
    await app.close();
    expect(actual).toEqual(expected);
  });

  it("is denied to everyone on a route that declares none", async () => {
    const scene = await createScene();
    scene.app.get("/api/v1/forgotten", () => "secret");
    expect((await scene.admin.attempt("GET", "/forgotten")).status).toBe(403);
  });

  it("tells an outsider nothing of which projects exist", async () => {
    const outsider = (await createScene()).person("outsider", null);
    const [real, made] = [
      await outsider.attempt("GET", "~/desk"),
      await outsider.attempt("GET", "/projects/none/desk"),
    ];
    expect([real.status, real.body]).toEqual([made.status, made.body]);
  });

  it("keeps an assignment to its owner, even from an admin", async () => {
    const scene = await createScene();
    await scene.import(solutions(1));
    const [{ id }] = (await scene.person("ann").claim()).assignments;
    for (const other of [scene.person("bo"), scene.admin]) {
      expect((await other.attempt("GET", `/assignments/${id}`)).status).toBe(404);
      expect((await other.attempt("PUT", `/assignments/${id}/annotation`, verdict(0))).status).toBe(404);
      expect(
        (
          await other.attempt("PUT", `/assignments/${id}/draft`, {
            steps: [],
            cursor: 0,
            activeMs: 0,
            savedAt: 0,
          })
        ).status,
      ).toBe(404);
    }
  });

  it("ends for someone who is taken off the project", async () => {
    const scene = await createScene();
    await scene.import(solutions(1));
    const ann = scene.person("ann");
    const [{ id }] = (await ann.claim()).assignments;
    await scene.admin.call("DELETE", "~/people/ann");
    expect((await ann.attempt("POST", "~/claim")).status).toBe(403);
    expect((await ann.attempt("GET", `/assignments/${id}`)).status).toBe(403);
    expect(await scene.person("bo").label(0)).toHaveLength(1);
  });

  it("does not reach one project's solutions through another", async () => {
    const scene = await createScene({ overlap: 2 });
    await scene.import(solutions(1));
    await scene.person("ann").label(0);
    await scene.person("bo").label(1);
    await scene.admin.call("POST", "/projects", { name: "other" });
    const reviewer = scene.person("rev", null);
    await scene.admin.call("POST", "/projects/other/people", { names: ["rev"], role: "reviewer" });
    const [{ id }] = (await scene.admin.get("~/review")).cases;
    expect((await reviewer.attempt("GET", `/projects/other/review/${id}`)).status).toBe(404);
    expect(
      (await reviewer.attempt("PUT", `/projects/other/review/${id}`, { action: "withdraw" })).status,
    ).toBe(404);
  });
});

describe("errors", () => {
  it.each([
    ["an unknown route", { method: "GET", url: "/api/v1/nothing" }, 404, /no route GET \/api\/v1\/nothing/],
    [
      "a bad field",
      { method: "POST", url: "/api/v1/projects/p/claim", payload: { count: 0 } },
      400,
      /count: Too small/,
    ],
    [
      "broken JSON",
      { method: "POST", url: "/api/v1/projects/p/claim", payload: "{", type: "application/json" },
      400,
      /JSON/,
    ],
    [
      "a form",
      { method: "POST", url: "/api/v1/sign-in", payload: "{}", type: "text/plain" },
      415,
      /Content-Type: application\/json/,
    ],
    [
      "a huge body",
      { method: "POST", url: "/api/v1/sign-in", payload: { name: "x".repeat(5e6) } },
      413,
      /too large/,
    ],
    ["a broken address", { method: "GET", url: "/api/v1/projects/%zz" }, 400, /not a valid url/],
  ])("have a code and a message for %s", async (_, { type, ...request }, status, message) => {
    const scene = await createScene();
    const response = await scene.app.inject({
      ...request,
      headers: { authorization: `Bearer ${scene.admin.token}`, ...(type && { "content-type": type }) },
    });
    expect(response.statusCode).toBe(status);
    expect(response.json()).toEqual({
      error: { code: expect.any(String), message: expect.stringMatching(message) },
    });
  });
});
