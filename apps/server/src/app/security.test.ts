import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { loggerOptions } from "../http/log.ts";
import { sumSolution } from "../runs/testing/arithmetic.ts";
import { createRunScene } from "../runs/testing/run-scene.ts";
import { FAULTS } from "../runs/testing/scripted-server.ts";
import { createScene, solutions } from "../testing/scene.ts";
import { buildApp } from "./build-app.ts";

const PASSWORD = "correct horse battery";

async function sceneWith(settings = {}) {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const scene = await createScene();
  const { people } = await scene.admin.call("POST", "~/people", { names: ["ada"] });
  const secret = new URL(people[0].link).hash.slice(1);
  const post = (path, payload, more) =>
    scene.app.inject({ method: "POST", url: `/api/v1${path}`, payload, ...more });
  return { scene, secret, post, join: (more) => post("/links/use", { secret, password: PASSWORD }, more) };
}

describe("the cookie and HSTS", () => {
  const forwarded = { headers: { "x-forwarded-proto": "https" } };
  it.each([
    ["plain HTTP, whatever an untrusted header says", {}, "stepmark", "/"],
    ["a trusted proxy's HTTPS", { STEPMARK_TRUST_PROXY: "loopback" }, "__Host-stepmark", "/"],
    ["an HTTPS address", { STEPMARK_PUBLIC_URL: "https://example.org" }, "__Host-stepmark", "/"],
    ["an HTTPS prefix", { STEPMARK_PUBLIC_URL: "https://example.org/a/" }, "__Secure-stepmark", "/a"],
  ])("fit %s", async (_, settings, name, path) => {
    const { scene, join } = await sceneWith(settings);
    const { cookies, headers } = await join(forwarded);
    const secure = name !== "stepmark";
    expect(cookies).toMatchObject([{ name, path, httpOnly: true, sameSite: "Lax" }]);
    expect([!!cookies[0].secure, "strict-transport-security" in headers]).toEqual([secure, secure]);
    const me = async (as) =>
      (await scene.app.inject({ url: "/api/v1/me", cookies: { [as]: cookies[0].value }, ...forwarded }))
        .statusCode;
    expect([await me(name), await me(secure ? "stepmark" : "__Host-stepmark")]).toEqual([200, 401]);
  });
});

describe("every answer", () => {
  it.each(["/healthz", "/api/v1/me", "/api/v1/nothing", "/api/v1/%ff"])(
    "to %s has the security headers, and no CORS",
    async (url) => {
      const { app } = await createScene();
      const { headers } = await app.inject({ url, headers: { origin: "https://example.org" } });
      expect(headers).toMatchObject({
        "content-security-policy": expect.stringMatching(/^default-src 'self';.*frame-ancestors 'none'/),
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
        "cache-control": "no-store",
        "content-type": "application/json; charset=utf-8",
      });
      expect(headers).not.toHaveProperty("access-control-allow-origin");
    },
  );

  it("to a malformed address has HSTS too", async () => {
    const { scene } = await sceneWith({ STEPMARK_PUBLIC_URL: "https://example.org" });
    const { statusCode, headers } = await scene.app.inject("/%ff");
    expect([statusCode, headers["strict-transport-security"]]).toEqual([400, "max-age=31536000"]);
  });
});

describe("links", () => {
  it("ignore an untrusted X-Forwarded-Host, and are not built on a Host that is no host name", async () => {
    const { scene, post } = await sceneWith();
    const invite = async (headers) =>
      (
        await post(
          "/projects/p/people",
          { names: ["bo"] },
          { headers: { authorization: `Bearer ${scene.admin.token}`, ...headers } },
        )
      ).json();
    const { people } = await invite({ host: "desk.example:81", "x-forwarded-host": "other.example" });
    expect(people[0].link).toMatch(/^http:\/\/desk.example:81\/welcome#/);
    expect((await invite({ host: "desk.example@other.example" })).error.code).toBe("bad-host");
  });
});

describe("limits", () => {
  it("stop one address's flood of public requests, and neither its signed-in work nor other addresses", async () => {
    const { scene, post, secret } = await sceneWith();
    await scene.import(solutions(1));
    const check = (more) => post("/links/check", { secret }, more);
    const statuses = new Set();
    for (let sent = 0; sent < 600; sent++) statuses.add((await check()).statusCode);
    expect([...statuses]).toEqual([200]);
    const refused = await check({ headers: { "x-forwarded-for": "127.0.0.3" } });
    expect([refused.statusCode, refused.json().error.code]).toEqual([429, "too-many-requests"]);
    expect(Number(refused.headers["retry-after"])).toBeGreaterThan(0);
    expect((await check({ remoteAddress: "127.0.0.2" })).statusCode).toBe(200);
    expect(await scene.person("bo").label(0)).toHaveLength(1);
  });

  it("keep a stranger's body small, and drop one that never ends", async () => {
    const { scene, post } = await sceneWith();
    expect((await post("/links/check", { secret: "x".repeat(20_000) })).statusCode).toBe(413);
    const url = await scene.app.listen({ host: "127.0.0.1", port: 0 });
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const slow = request(`${url}/api/v1/sign-in`, {
      method: "POST",
      headers: { "content-type": "application/json", expect: "100-continue" },
    });
    await once(slow, "continue");
    vi.advanceTimersByTime(30_000);
    expect((await once(slow, "error"))[0].code).toBe("ECONNRESET");
  });

  it("refuse a proxy setting that is no address", async () => {
    const { scene } = await sceneWith();
    vi.stubEnv("STEPMARK_TRUST_PROXY", "true");
    await expect(buildApp(scene.db)).rejects.toThrow(/STEPMARK_TRUST_PROXY is "true"/);
  });
});

async function logOf(scene, level) {
  const lines = [];
  await scene.app.close();
  scene.app = await buildApp(scene.db, loggerOptions(level, { write: (line) => lines.push(line) }));
  return lines;
}

describe("the log", () => {
  it.each([
    ["192.0.2.1", "http", 1],
    ["192.0.2.1", "https", 0],
    ["::1", "http", 0],
  ])("of a password from %s over %s has %i warnings", async (remoteAddress, scheme, warnings) => {
    const { scene, join } = await sceneWith({ STEPMARK_PUBLIC_URL: `${scheme}://example.org` });
    const lines = await logOf(scene, "warn");
    expect((await join({ remoteAddress })).statusCode).toBe(200);
    expect(lines.map((line) => JSON.parse(line))).toMatchObject(
      Array(warnings).fill({ msg: expect.stringContaining("without HTTPS"), account: "ada" }),
    );
  });

  it.each([
    ["info", 0],
    ["debug", 7],
  ])("at %s has each failure and security event, %i requests, and no secret", async (level, requests) => {
    const { scene, secret, post, join } = await sceneWith();
    const lines = await logOf(scene, level);
    scene.app.get("/broken", { config: { access: "public" } }, () => {
      throw Object.assign(new Error(`No ${secret}`), { headers: { authorization: PASSWORD } });
    });
    const cookie = (await join()).cookies[0].value;
    const signedIn = { cookies: { stepmark: cookie }, headers: { "x-stepmark-request": "1" } };
    const { token } = (await post("/me/tokens", { label: "script" }, signedIn)).json();
    await post("/sign-in", { name: PASSWORD, password: PASSWORD });
    await post("/projects", { name: "mine" }, signedIn);
    await scene.app.inject(`/api/v1/${token}?password=hunter2`);
    await scene.app.inject("/broken");
    await scene.admin.get("/me");

    const logged = lines.map((line) => JSON.parse(line));
    expect(logged.filter(({ msg }) => msg === "request")).toHaveLength(requests);
    expect(logged.filter(({ msg }) => msg !== "request")).toMatchObject([
      { level: 30, msg: "signed in with a link", account: "ada", address: "127.0.0.1" },
      { level: 30, msg: "made a token", account: "ada", time: expect.stringMatching(/^\d{4}-.*Z$/) },
      { level: 40, status: 401, code: "wrong-password" },
      { level: 40, status: 403, account: "ada", method: "POST", path: "/api/v1/projects" },
      { level: 30, status: 404, path: "/api/v1/stepmark_[secret]" },
      { level: 50, status: 500, err: { message: "No [secret]" } },
    ]);
    for (const each of [PASSWORD, "hunter2", secret, cookie, token, scene.admin.token])
      expect(lines.join()).not.toContain(each);
  });

  it("has a run's failed calls and why it stopped, without the model's words", async () => {
    const scene = await createRunScene([sumSolution(0), sumSolution(1)]);
    const lines = await logOf(scene, "warn");
    scene.server.script = (index) => FAULTS.status(index === 0 ? 400 : 401, "Words from the prompt");
    await scene.admin.attempt("POST", "~/runs", { kind: "judge", model: "m", concurrency: 1 });
    await expect
      .poll(() => lines.map((line) => JSON.parse(line)), { timeout: 50_000 })
      .toMatchObject([
        { level: 40, msg: "model calls failed", run: 1, model: "m", kind: "rejected", count: 1 },
        { level: 40, msg: "a run stopped", run: 1, code: "model-refused" },
      ]);
    expect(lines.join()).not.toContain("Words");
  });
});
