import { beforeEach, expect, test } from "vitest";
import { INITIAL_STATE } from "./labelling-state.ts";
import { OpenTask } from "./open-task.ts";
import { TaskPrefetcher } from "./task-prefetcher.ts";
import { assignment, newOutbox, pass, rated, stubBrowser, stubServer } from "./testing/fake-server.ts";

beforeEach(() => void stubBrowser());

function setUp(tasks) {
  const server = stubServer(tasks);
  const outbox = newOutbox();
  const state = { ...INITIAL_STATE, openTask: null };
  const host = { state: () => state, set: (change) => Object.assign(state, change) };
  const prefetcher = new TaskPrefetcher({ project: "p", source: "work", screen: "work/p", outbox, ...host });
  const ids = () => state.claimedTasks.map(({ id }) => id).join("");
  const startDraft = (id, screen = "work/p") => {
    const task = new OpenTask(outbox.store, screen, assignment(id), () => 1e6);
    task.change(rated(1));
    return task;
  };
  return { server, outbox, state, prefetcher, ids, startDraft };
}

test("it claims three tasks, and then reads the annotator's status", async () => {
  const { server, state, prefetcher, ids } = setUp("abcde");
  await prefetcher.run();
  expect([ids(), state.info.status]).toEqual(["abc", "active"]);
  expect(server.requests).toEqual(["claim", "desk"]);
});

test("it claims one more for each first submit of this project's that is still in the outbox", async () => {
  const { server, outbox, prefetcher, ids } = setUp("abcde");
  server.fail.annotation = 0;
  const entry = { project: "P", stage: "work", correction: false };
  outbox.add({ ...entry, id: "a" }, { activeMs: 1 });
  outbox.add({ ...entry, id: "x", correction: true }, { activeMs: 1 });
  outbox.add({ ...entry, id: "y", project: "other" }, { activeMs: 1 });
  outbox.add({ ...entry, id: "z", stage: "spot-check" }, { activeMs: 1 });
  await prefetcher.run();
  expect([server.claims, ids()]).toEqual([[4], "bcd"]);
});

test("calls made during a round become one more round after it", async () => {
  const { server, prefetcher } = setUp("abc");
  await Promise.all([prefetcher.run(), prefetcher.run(), prefetcher.run()]);
  expect(server.requests).toEqual(["claim", "desk", "claim", "desk"]);
});

test("a task that is submitted during a claim does not come back with it", async () => {
  const { prefetcher, ids } = setUp("abc");
  const round = prefetcher.run();
  prefetcher.racedIds.add("a");
  await round;
  expect(ids()).toBe("bc");
});

test.each([
  ["has no tasks", "", {}, 5000, ["claim", "desk"]],
  ["holds tasks, whose leases a claim would renew", "abc", {}, 20_000, ["desk"]],
  ["could not reach the server", "abc", { all: 0 }, 2000, ["claim", "desk"]],
])("polling waits its turn when the annotator %s", async (_, tasks, fail, wait, requests) => {
  const { server, state, prefetcher } = setUp(tasks);
  server.fail = fail;
  await prefetcher.run();
  Object.assign(server, { fail: {}, requests: [] });
  await pass(wait - 1);
  prefetcher.poll();
  await pass(1);
  expect(server.requests).toEqual([]);
  prefetcher.poll();
  await pass();
  expect([server.requests, state.transientError]).toEqual([requests, null]);
});

test.each([
  ["the tab is hidden", () => Object.assign(document, { hidden: true })],
  ["another tab has taken over", (state) => Object.assign(state, { inOtherTab: true })],
  ["the annotator is signed out", (state) => Object.assign(state, { transientError: { status: 401 } })],
])("there is no polling while %s", async (_, arrange) => {
  const { server, state, prefetcher } = setUp("abc");
  arrange(state);
  await pass(60_000);
  prefetcher.poll();
  expect(server.requests).toEqual([]);
});

test("a server error is transient and keeps the tasks, while a refusal is an error", async () => {
  const { server, state, prefetcher, ids } = setUp("abc");
  await prefetcher.run();
  server.fail.all = 503;
  await prefetcher.run();
  expect([ids(), state.transientError?.status, state.error]).toEqual(["abc", 503, null]);
  server.fail.all = 403;
  await prefetcher.run();
  expect([state.transientError, state.error?.status]).toEqual([null, 403]);
});

test("a successful read does not clear a server error while the draft is still unsent", async () => {
  const { state, prefetcher, startDraft } = setUp("abc");
  const openTask = startDraft("a");
  Object.assign(state, { openTask, transientError: { status: 507 } });
  await prefetcher.run();
  expect(state.transientError).toEqual({ status: 507 });
  openTask.acknowledge(openTask.draftToSend());
  await prefetcher.run();
  expect(state.transientError).toBeNull();
});

test("a task with a stored draft comes first, even after its lease has gone", async () => {
  const { server, prefetcher, ids, startDraft } = setUp("abcd");
  startDraft("d");
  server.lost = ["d"];
  await prefetcher.run();
  expect(ids()).toBe("dabc");
});

test("drafts of submitted or deleted tasks are removed, and another screen's are left alone", async () => {
  const { server, outbox, prefetcher, ids, startDraft } = setUp("abcd");
  server.submits.push({ id: "a" });
  server.fail.gone = 404;
  startDraft("a");
  startDraft("gone");
  startDraft("c", "work/other");
  await prefetcher.run();
  expect(outbox.store.list("draft/").map(({ id }) => id)).toEqual(["c"]);
  expect(ids()).toBe("bcd");
});

test("a draft survives a failure to look its task up, and is resumed by the next round", async () => {
  const { server, prefetcher, ids, startDraft } = setUp("abcd");
  startDraft("d");
  server.fail.d = 0;
  await prefetcher.run();
  expect(ids()).toBe("");
  server.fail = {};
  await prefetcher.run();
  expect(ids()).toBe("dabc");
});
