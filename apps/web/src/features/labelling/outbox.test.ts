import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "../../lib/api.ts";
import { Outbox } from "./outbox.ts";
import { PersonStore } from "./person-store.ts";
import { stubBrowserStorage } from "./testing/browser-storage.ts";

let storage = { full: false };
beforeEach(() => {
  vi.useFakeTimers();
  storage = stubBrowserStorage();
});
afterEach(() => vi.useRealTimers());

const offline = new ApiError(0, "unreachable", "The server cannot be reached.");
const queue = (outbox, id, rating = 1) =>
  outbox.add(
    { id, project: "p", stage: "work", problem: "", correction: false },
    { steps: [{ rating }], finishReason: "solution", activeMs: 1 },
  );

function scene(person = "ada") {
  const server = { failure: null, hangs: false, tried: [], got: [] };
  const outbox = new Outbox(new PersonStore(person), async (entry) => {
    server.tried.push(entry.submission.submissionId);
    if (server.hangs) await new Promise(() => {});
    if (server.failure) throw server.failure;
    server.got.push([entry.id, entry.submission.steps[0].rating]);
    return { saved: true };
  });
  return { server, outbox };
}

test.each([
  ["fails", { failure: offline }],
  ["hangs", { hangs: true }],
  ["meets a server error", { failure: new ApiError(507, "disk-full", "The disk is full.") }],
])("a submit that %s is sent again within five seconds, under the same id", async (_, fault) => {
  const { server, outbox } = scene();
  Object.assign(server, fault);
  queue(outbox, "a");
  await vi.advanceTimersByTimeAsync(600_100);
  expect(outbox.entries()).toHaveLength(1);
  Object.assign(server, { failure: null, hangs: false });
  await vi.advanceTimersByTimeAsync(4000);
  expect(server.got).toEqual([["a", 1]]);
  expect(new Set(server.tried).size).toBe(1);
  expect(outbox.entries()).toEqual([]);
  expect(outbox.transientError).toBeNull();
});

test("queued submits outlive the tab, and belong to one person", async () => {
  const closed = scene();
  closed.server.failure = offline;
  queue(closed.outbox, "a");
  await vi.advanceTimersByTimeAsync(10);
  vi.clearAllTimers();
  expect(scene("ada2").outbox.entries()).toEqual([]);
  const reopened = scene();
  reopened.outbox.resume();
  await vi.advanceTimersByTimeAsync(10);
  expect(reopened.server.got).toEqual([["a", 1]]);
});

test("a correction never overtakes the submit that it corrects", async () => {
  const { server, outbox } = scene();
  server.failure = offline;
  queue(outbox, "a", 1);
  await vi.advanceTimersByTimeAsync(10);
  server.failure = null;
  queue(outbox, "a", 0);
  await vi.advanceTimersByTimeAsync(4000);
  expect(server.got).toEqual([
    ["a", 1],
    ["a", 0],
  ]);
});

test("a refused submit stays with its reason, holds up no other, and gives way to its edited form", async () => {
  const { server, outbox } = scene();
  server.failure = new ApiError(422, "step-unrated", "Step 2 needs a rating.");
  queue(outbox, "a");
  await vi.advanceTimersByTimeAsync(10);
  server.failure = null;
  queue(outbox, "b");
  await vi.advanceTimersByTimeAsync(60_000);
  expect(outbox.entries()).toMatchObject([{ id: "a", refusal: "Step 2 needs a rating." }]);
  queue(outbox, "a", 0);
  await vi.advanceTimersByTimeAsync(10);
  expect(server.got).toEqual([
    ["b", 1],
    ["a", 0],
  ]);
  expect(outbox.entries()).toEqual([]);
});

test("an ended sign-in keeps the submit, and stops the attempts until the person is back", async () => {
  const { server, outbox } = scene();
  server.failure = new ApiError(401, "not-signed-in", "Sign in.");
  queue(outbox, "a");
  await vi.advanceTimersByTimeAsync(60_000);
  expect(server.tried).toHaveLength(1);
  server.failure = null;
  outbox.resume();
  await vi.advanceTimersByTimeAsync(10);
  expect(server.got).toEqual([["a", 1]]);
});

test("with the browser's storage full a submit is still sent, and is not called durable meanwhile", async () => {
  const { server, outbox } = scene();
  storage.full = true;
  server.failure = offline;
  queue(outbox, "a");
  await vi.advanceTimersByTimeAsync(10);
  expect(outbox.store.durable).toBe(false);
  server.failure = null;
  await vi.advanceTimersByTimeAsync(4000);
  expect(server.got).toEqual([["a", 1]]);
  expect(outbox.store.durable).toBe(true);
});
