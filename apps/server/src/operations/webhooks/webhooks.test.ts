import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { deliveries, dryRun } from "@stepmark/db";
import { Webhook } from "standardwebhooks";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { addModel } from "../../llm/models.ts";
import { actOnAnnotator } from "../../quality/pausing/act-on-annotator.ts";
import { createScene, goldQuestions, solutions } from "../../testing/scene.ts";
import { createDeliverer } from "./deliver-events.ts";
import { addWebhook } from "./webhooks.ts";

const SECRET = `whsec_${Buffer.alloc(24, "a").toString("base64")}`;

/** A project with a webhook to a receiver that checks each signature, and answers as `answer` says. */
async function listening(settings = {}, options = {}) {
  const scene = await createScene(settings);
  const receiver = { got: [], answer: () => [200] };
  const server = createServer(async (request, response) => {
    const event = new Webhook(SECRET).verify(await text(request), request.headers);
    receiver.got.push({ ...event, id: request.headers["webhook-id"], path: request.url });
    response.writeHead(...receiver.answer()).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.stubEnv("HOOK_SECRET", SECRET);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  addWebhook(scene.db, "test", {
    name: "hook",
    url: `http://127.0.0.1:${server.address().port}/in`,
    secretEnv: "HOOK_SECRET",
    ...options,
  });
  const stored = () => scene.db.select().from(deliveries).all();
  return { scene, receiver, stored, types: () => stored().map(({ type }) => type) };
}

/** Stops the app, so that only the test sends. */
async function sendingByHand(scene) {
  await scene.app.close();
  return () => createDeliverer(scene.db, new AbortController().signal)();
}

describe("events", () => {
  it("tell a round's story, signed, with names and counts and no gold", async () => {
    const { scene, receiver } = await listening({ "screening.questions": 2 });
    await scene.import(goldQuestions(2), { as: "screening" });
    await scene.import(solutions(3));
    await scene.person("ann").label(1);
    await scene.finished(await scene.admin.call("POST", "~/exports", { training: true }));
    await scene.admin.call("POST", "~/annotators/ann/actions", { action: "pause" });
    addModel(scene.db, "test", { name: "m", url: "http://127.0.0.1:9/v1", model: "m" });
    await scene.admin.call("POST", "~/runs", { kind: "rollouts", model: "m" });

    await expect.poll(() => receiver.got.length, { timeout: 20_000 }).toBe(7);
    expect(receiver.got.map(({ type, data }) => [type, data])).toMatchObject([
      ["import.finished", { project: "p", as: "screening" }],
      ["import.finished", { project: "p", as: "tasks", queued: 3 }],
      ["screening.finished", { annotator: "ann", result: "passed", agreed: 2, questions: 2 }],
      ["queue.finished", { states: { done: 3, queued: 0 } }],
      ["export.finished", { by: "admin", training: true, records: 3 }],
      ["annotator.paused", { annotator: "ann", cause: "admin", held: 3 }],
      ["run.finished", { kind: "rollouts", model: "m", calls: 0 }],
    ]);
    expect(JSON.stringify(receiver.got)).not.toMatch(/SECRET|gold \d|task \d/);
  });

  it("are not stored for what is rolled back, for another project, or unasked", async () => {
    const { scene, types } = await listening(
      {},
      { project: "p", events: "import.finished,annotator.paused" },
    );
    scene.person("ann");
    dryRun(scene.db, () => {
      actOnAnnotator(scene.db, "test", scene.project(), "ann", "pause");
      expect(types()).toEqual(["annotator.paused"]);
    });
    await scene.import(solutions(1), { dryRun: true });
    await expect(scene.import([...solutions(1), { problem: 3 }])).rejects.toThrow();
    await scene.finished(await scene.admin.call("POST", "~/exports", {}));
    await scene.admin.call("POST", "/projects", { name: "other" });
    await scene.admin.call("POST", "/projects/other/people", { names: ["ann"] });
    await scene.admin.call("POST", "/projects/other/annotators/ann/actions", { action: "pause" });
    expect(types()).toEqual([]);
  });

  it("tell of the first case for review at once, and of the rest together an hour later", async () => {
    const { scene, stored } = await listening(
      { overlap: 2, maxOverlap: 2, "agreement.annotator": 0 },
      { events: "review.needed,queue.finished" },
    );
    await scene.import(solutions(5));
    await scene.person("ann").label(0);
    await scene.person("bo").label(2);
    const [first, second, ...more] = stored();
    expect([first, second].map(({ body }) => JSON.parse(body).data.cases)).toEqual([1, 5]);
    expect([second.dueAt - first.createdAt, more]).toEqual([3_600_000, []]);
  });

  it("tell of later cases afresh, once the hour's notice has been sent ahead of its time", async () => {
    const { scene, stored } = await listening(
      { overlap: 2, maxOverlap: 2, "agreement.annotator": 0 },
      { events: "review.needed" },
    );
    await scene.import(solutions(3));
    await scene.person("ann").label(0);
    const bo = scene.person("bo");
    await bo.label(2, 2);
    await scene.admin.call("POST", `~/deliveries/${stored()[1].id}/resend`);
    await expect.poll(() => stored()[1].attempts, { timeout: 10_000 }).toBe(1);
    await bo.label(2);
    expect(stored().map(({ body }) => JSON.parse(body).data.cases)).toEqual([1, 2, 3]);
  });
});

describe("a delivery", () => {
  it("is retried on the specification's schedule under one id, and follows no redirect", async () => {
    const { scene, receiver, stored } = await listening();
    const deliver = await sendingByHand(scene);
    receiver.answer = () => [307, { location: "/elsewhere" }];
    await scene.import(solutions(1));
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() });
    onTestFinished(() => vi.useRealTimers());
    for (const seconds of [5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400]) {
      await deliver();
      await deliver();
      const wait = (stored()[0].dueAt - Date.now()) / 1000;
      expect(wait).toBeGreaterThanOrEqual(seconds);
      expect(wait).toBeLessThanOrEqual(seconds * 1.1);
      vi.setSystemTime(stored()[0].dueAt);
    }
    await deliver();
    expect(stored()).toMatchObject([{ attempts: 10, dueAt: null, deliveredAt: null }]);
    expect(receiver.got.map(({ id, path }) => [id, path])).toEqual(Array(10).fill([stored()[0].id, "/in"]));
  });

  it("is not put off by a clock that is set back, and keeps to the schedule from there", async () => {
    const { scene, receiver, stored } = await listening();
    const deliver = await sendingByHand(scene);
    receiver.answer = () => [500];
    await scene.import(solutions(1));
    await deliver();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 3_600_000 });
    onTestFinished(() => vi.useRealTimers());
    await deliver();
    await deliver();
    expect(stored()[0].attempts).toBe(2);
    expect(stored()[0].dueAt - Date.now()).toBeLessThanOrEqual(330_000);
  });

  it("waits as long as an overloaded receiver asks, and holds its others back", async () => {
    const { scene, receiver, stored } = await listening();
    const deliver = await sendingByHand(scene);
    receiver.answer = () => [429, { "retry-after": "600" }];
    for (const name of ["a", "b"]) await scene.import(solutions(1, name));
    await deliver();
    expect(stored().map(({ attempts }) => attempts)).toEqual([1, 0]);
    expect(stored()[0].dueAt - Date.now()).toBeGreaterThan(590_000);
  });

  it("ends with a 410, until an admin sends it again", async () => {
    const { scene, receiver } = await listening();
    const shown = () => scene.admin.get("~/webhooks");
    receiver.answer = () => [410];
    await scene.import(solutions(1));
    await expect.poll(async () => (await shown()).webhooks[0].disabled, { timeout: 10_000 }).toBe(true);
    await scene.import(solutions(1, "later"));
    const [later, first] = (await shown()).deliveries;
    expect([later, first]).toMatchObject([
      { attempts: 0, dueAt: null },
      { attempts: 1, dueAt: null },
    ]);

    receiver.answer = () => [204];
    await scene.admin.call("POST", `~/deliveries/${first.id}/resend`);
    await expect
      .poll(async () => (await shown()).deliveries[1].deliveredAt, { timeout: 10_000 })
      .not.toBeNull();
    expect(receiver.got.map(({ id }) => id)).toEqual([first.id, first.id]);
  });

  it("is kept, with the cause, while the server lacks the secret", async () => {
    const { scene, receiver, stored } = await listening({}, { secretEnv: "HOOK_UNSET" });
    const deliver = await sendingByHand(scene);
    await scene.import(solutions(1));
    await deliver();
    expect([stored(), receiver.got]).toMatchObject([
      [{ outcome: "HOOK_UNSET is not set.", dueAt: expect.any(Number) }],
      [],
    ]);
  });
});

it.each([
  [{ secretEnv: SECRET }, /not the secret itself/],
  [{ url: "ftp://127.0.0.1/" }, /web address/],
  [{ events: "queue.done" }, /queue\.finished/],
  [{ project: "none" }, /no project called/],
])("a webhook with %o is refused", async (given, message) => {
  const { db } = await createScene();
  expect(() =>
    addWebhook(db, "test", { name: "h", url: "http://127.0.0.1:9/", secretEnv: "S", ...given }),
  ).toThrow(message);
});
