import { scryptSync } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { failedSignIns, users } from "@stepmark/db";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { findUser } from "../store/users.ts";
import { createScene } from "../testing/scene.ts";
import { nameKey } from "./check-password.ts";
import { createLink } from "./links.ts";

const PASSWORD = "correct horse battery";
const DAY = 86_400_000;

async function invited() {
  const scene = await createScene();
  const invitation = await scene.admin.call("POST", "~/people", { names: ["Zoë"] });
  const secret = new URL(invitation.people[0].link).hash.slice(1);
  const post = (path, payload, more = {}) =>
    scene.app.inject({ method: "POST", url: `/api/v1${path}`, payload, ...more });
  const cookieOf = (response) => ({ stepmark: response.cookies[0].value });
  const me = async (cookies) => (await scene.app.inject({ url: "/api/v1/me", cookies })).statusCode;
  return {
    scene,
    invitation,
    secret,
    post,
    cookieOf,
    me,
    join: () => post("/links/use", { secret, password: PASSWORD }),
  };
}

function letTimePass(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
  onTestFinished(() => vi.useRealTimers());
}

describe("one-time links", () => {
  it("work once, even when used twice at the same moment, and sign in with an HttpOnly cookie", async () => {
    const { join, post, secret } = await invited();
    expect((await post("/links/check", { secret })).json()).toEqual({ name: "Zoë" });
    const [first, second] = await Promise.all([join(), join()]);
    expect([first.statusCode, second.statusCode]).toEqual([200, 410]);
    expect(first.json()).toEqual({
      name: "Zoë",
      isAdmin: false,
      projects: [{ name: "p", role: "annotator", archived: false }],
    });
    expect(first.cookies[0]).toMatchObject({ httpOnly: true, sameSite: "Lax" });
  });

  it("survive a password that is too short, and expire after a week", async () => {
    const { post, secret } = await invited();
    expect((await post("/links/use", { secret, password: "short" })).json().error.message).toMatch(
      /password: must be at least 8/,
    );
    expect((await post("/links/check", { secret })).statusCode).toBe(200);
    letTimePass(7 * DAY + 1000);
    expect((await post("/links/check", { secret })).statusCode).toBe(410);
  });

  it("refuse a password that would be guessed, and survive that", async () => {
    const { post, secret } = await invited();
    for (const password of ["Password1", "qwertyuiop", "zoë-2026!", "Stepmark123", "abababababab"]) {
      const { error } = (await post("/links/use", { secret, password })).json();
      expect(error?.code, password).toBe("weak-password");
    }
    expect((await post("/links/check", { secret })).statusCode).toBe(200);
  });

  it("create an admin only while there is none", async () => {
    const { scene, post } = await invited();
    const secret = new URL(createLink(scene.db, new URL("http://localhost/"), null)).hash.slice(1);
    expect((await post("/links/use", { secret, name: "boss", password: PASSWORD })).statusCode).toBe(410);
    scene.db.update(users).set({ isAdmin: false }).run();
    expect((await post("/links/use", { secret, name: "boss", password: PASSWORD })).json()).toMatchObject({
      name: "boss",
      isAdmin: true,
    });
  });

  it("come with a warning while they point at loopback, and follow STEPMARK_PUBLIC_URL", async () => {
    const { scene, invitation } = await invited();
    expect(invitation.warning).toMatch(/localhost.*STEPMARK_PUBLIC_URL/);
    vi.stubEnv("STEPMARK_PUBLIC_URL", "https://labels.example.org/stepmark");
    onTestFinished(() => vi.unstubAllEnvs());
    const { people, warning } = await scene.admin.call("POST", "~/people", { names: ["bo"] });
    expect([people[0].link, warning]).toEqual([
      expect.stringMatching(/^https:\/\/labels.example.org\/stepmark\/welcome#[\da-f]{48}$/),
      null,
    ]);
  });
});

describe("secrets", () => {
  it("are stored only as hashes, a password by scrypt at N = 2^17, r = 8, p = 1", async () => {
    const { scene, join: use, secret } = await invited();
    const cookie = (await use()).cookies[0].value;
    const stored = readdirSync(scene.folder)
      .filter((name) => name.startsWith("stepmark.db"))
      .map((name) => readFileSync(join(scene.folder, name), "latin1"))
      .join();
    expect(stored).toContain("scrypt$");
    for (const each of [PASSWORD, secret, cookie, scene.admin.token]) expect(stored).not.toContain(each);
    const [salt, key] = findUser(scene.db, "Zoë").passwordHash.split("$").slice(-2);
    expect(
      scryptSync(PASSWORD, Buffer.from(salt, "base64"), 32, {
        N: 2 ** 17,
        r: 8,
        p: 1,
        maxmem: 2 ** 28,
      }).toString("base64"),
    ).toBe(key);
  });
});

describe("a sign-in", () => {
  it("changes nothing without the header that another site cannot send", async () => {
    const { join, post, cookieOf } = await invited();
    const cookies = cookieOf(await join());
    expect((await post("/projects/p/claim", {}, { cookies })).json().error.code).toBe("cross-site");
    expect(
      (await post("/projects/p/claim", {}, { cookies, headers: { "x-stepmark-request": "1" } })).statusCode,
    ).toBe(200);
  });

  it.each([
    [
      "signing out",
      ({ post }, cookies) =>
        post("/sign-out", undefined, { cookies, headers: { "x-stepmark-request": "1" } }),
    ],
    [
      "signing in again",
      ({ post }, cookies) => post("/sign-in", { name: "Zoë", password: PASSWORD }, { cookies }),
    ],
    ["a reset", ({ scene }) => scene.admin.call("POST", "/people/Zoë/reset")],
    ["a week unused", () => letTimePass(7 * DAY + 1000)],
    [
      "being disabled, even if enabled again",
      async ({ scene }) => {
        for (const disabled of [true, false]) await scene.admin.call("PATCH", "/people/Zoë", { disabled });
      },
    ],
  ])("ends on %s", async (_, end) => {
    const context = await invited();
    const cookies = context.cookieOf(await context.join());
    expect(await context.me(cookies)).toBe(200);
    await end(context, cookies);
    expect(await context.me(cookies)).toBe(401);
  });

  it("ends the person's other sign-ins when it changes the password", async () => {
    const { scene, join, post, cookieOf, me } = await invited();
    const first = cookieOf(await join());
    const cookies = cookieOf(await post("/sign-in", { name: "zoë", password: PASSWORD }));
    const payload = { current: PASSWORD, password: "another long one" };
    await scene.app.inject({
      method: "PUT",
      url: "/api/v1/me/password",
      cookies,
      payload,
      headers: { "x-stepmark-request": "1" },
    });
    expect([await me(first), await me(cookies)]).toEqual([401, 200]);
    expect((await post("/sign-in", { name: "Zoë", password: PASSWORD })).statusCode).toBe(401);
  });

  it("cannot undo a reset by changing the password at the same moment", async () => {
    const { scene, join, cookieOf } = await invited();
    const change = scene.app
      .inject({
        method: "PUT",
        url: "/api/v1/me/password",
        cookies: cookieOf(await join()),
        payload: { current: PASSWORD, password: "another long one" },
        headers: { "x-stepmark-request": "1" },
      })
      .then(({ statusCode }) => statusCode);
    // The attempt is noted while the old password is checked, and struck off before the new one is hashed.
    for (const noted of [1, 0])
      await vi.waitUntil(() => scene.db.select().from(failedSignIns).all().length === noted, {
        interval: 1,
        timeout: 30_000,
      });
    await scene.admin.call("POST", "/people/Zoë/reset");
    expect([await change, findUser(scene.db, "Zoë").passwordHash]).toEqual([401, null]);
  });

  it("is refused after ten failures for that name from that address, and not elsewhere or later", async () => {
    const { scene, join, post } = await invited();
    await join();
    const attempt = async (password, remoteAddress = "127.0.0.1") =>
      (await post("/sign-in", { name: "Zoë", password }, { remoteAddress })).statusCode;
    scene.db
      .insert(failedSignIns)
      .values(Array(8).fill({ name: nameKey("zoë"), address: "127.0.0.1", at: Date.now() }))
      .run();
    expect(await Promise.all([attempt("wrong"), attempt("wrong"), attempt("wrong")])).toEqual([
      401, 401, 429,
    ]);
    expect(await attempt(PASSWORD)).toBe(429);
    expect(await attempt(PASSWORD, "127.0.0.2")).toBe(200);
    letTimePass(16 * 60_000);
    expect(await attempt(PASSWORD)).toBe(200);
  });
});

describe("an API token", () => {
  it("can be revoked by its owner and by nobody else", async () => {
    const scene = await createScene();
    const ann = scene.person("ann");
    const [{ id }] = await ann.get("/me/credentials");
    expect((await scene.person("bo").attempt("DELETE", `/me/credentials/${id}`)).status).toBe(404);
    await ann.call("DELETE", `/me/credentials/${id}`);
    expect((await ann.attempt("GET", "/me")).status).toBe(401);
  });
});
