import { setMaxListeners } from "node:events";
import { beforeEach, expect, test } from "vitest";
import { Session } from "./session.ts";
import { newOutbox, pass, rated, stubBrowser, stubServer } from "./testing/fake-server.ts";

// A session in a hidden tab ends its eleven listeners with one signal. Node, unlike a browser, warns past ten.
setMaxListeners(11);

let storage = { full: false };
beforeEach(() => {
  storage = stubBrowser();
});

const RIGHT = { steps: [{ rating: 1 }, { rating: 1 }], finishReason: "solution" };
const WRONG = { steps: [{ rating: -1 }], finishReason: "found_error" };

async function start(earlier) {
  const session = new Session(newOutbox(), "P", "work", earlier);
  const stop = session.start();
  await pass();
  const onScreen = () => session.view.openTask?.assignment.id;
  const claimed = () => session.view.claimedTasks.map(({ id }) => id).join("");
  return { session, stop, onScreen, claimed, status: () => session.view.saving.words };
}

function setInOtherTab(name, value) {
  const [key, newValue] = [`stepmark:/ada/${name}`, JSON.stringify(value)];
  localStorage.setItem(key, newValue);
  window.dispatchEvent(Object.assign(new Event("storage"), { key, newValue }));
}

function setHidden(hidden) {
  document.hidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}

test("a submit shows the next task and the new count before the server answers", async () => {
  const server = stubServer("abcd");
  const { session, onScreen, claimed, status } = await start();
  await pass(2500);
  session.submit(RIGHT);
  expect([onScreen(), session.view.info.today.annotations, status()]).toEqual(["b", 1, "Saving…"]);
  await pass();
  expect(server.submits).toMatchObject([{ id: "a", ...RIGHT, activeMs: 2500, guidelinesVersion: 7 }]);
  expect([claimed(), session.view.info.today.annotations, status()]).toEqual(["bcd", 1, "Saved"]);
  expect(session.store.get("draft/a")).toBeUndefined();
});

test("a slow claim does not bring back a task that was submitted meanwhile", async () => {
  const server = stubServer("abcd");
  const { session, claimed } = await start();
  server.delay = { claim: 100, annotation: 500 };
  session.refresh();
  session.submit(RIGHT);
  await pass(100);
  expect(claimed()).toBe("bc");
});

test("offline, the claimed tasks can all be submitted, and are delivered once the server is back", async () => {
  const server = stubServer("abc");
  const { session, status } = await start();
  server.fail.all = 0;
  for (let count = 0; count < 3; count++) session.submit(RIGHT);
  await pass(10_000);
  expect(session.view).toMatchObject({ showing: "nothing", reason: null });
  expect(status()).toBe("Offline: 3 submits kept in this browser");
  server.fail = {};
  await pass(3000);
  expect(server.submits.map(({ id }) => id)).toEqual(["a", "b", "c"]);
  expect([session.view.reason, status()]).toEqual(["done", "Saved"]);
});

test("a rating reaches the server as a draft within a second, and only once", async () => {
  const server = stubServer("abc");
  const { session, status } = await start();
  session.change(rated(1));
  expect(status()).toBe("Saving…");
  await pass(1000);
  expect(status()).toBe("Saved");
  await pass(10_000);
  expect(server.drafts).toMatchObject([{ id: "a", steps: [{ rating: 1 }] }]);
});

test("a rating notifies the page only when it changes the save status", async () => {
  stubServer("abc");
  const { session } = await start();
  let notified = 0;
  session.subscribe(() => notified++);
  session.change(rated(1));
  session.change(rated(1, 0));
  expect(notified).toBe(1);
});

test("with the storage full and no server, the status asks to keep the tab open", async () => {
  const server = stubServer("abc");
  const { session, status } = await start();
  storage.full = true;
  server.fail.all = 0;
  session.change(rated(1));
  await pass(1000);
  expect(status()).toBe("Not saved: keep this tab open");
});

test("time counts only while the tab is visible", async () => {
  const server = stubServer("abc");
  const { session } = await start();
  await pass(300);
  setHidden(true);
  await pass(9000);
  setHidden(false);
  await pass(200);
  session.submit(RIGHT);
  expect(server.submits[0].activeMs).toBe(500);
});

test("a stopped session makes no requests, and the next one resumes its ratings and time", async () => {
  const server = stubServer("abc");
  const first = await start();
  first.session.change(rated(0));
  await pass(400);
  first.stop();
  server.requests = [];
  await pass(60_000);
  expect(server.requests).toEqual([]);
  const { session } = await start();
  expect(session.view.openTask.initial.steps).toEqual([{ rating: 0 }]);
  session.submit(RIGHT);
  expect(server.submits).toMatchObject([{ id: "a", activeMs: 400 }]);
});

test("a correction adds time but no task, and the interrupted task comes back with its ratings", async () => {
  const server = stubServer("abcd");
  const { session, onScreen } = await start();
  await pass(1000);
  session.submit(RIGHT);
  await pass();
  session.change(rated(0));
  await session.reopen("a");
  expect([session.view.showing, session.view.openTask.initial.steps]).toEqual(["correction", RIGHT.steps]);
  await pass(500);
  session.submit(WRONG);
  expect(server.submits.at(-1)).toMatchObject({ id: "a", ...WRONG, activeMs: 1500 });
  expect(session.view.info.today.annotations).toBe(1);
  expect([onScreen(), session.view.openTask.initial.steps]).toEqual(["b", [{ rating: 0 }]]);
});

test("a queued submit can be reopened offline, and cancelling asks before it discards the changes", async () => {
  const server = stubServer("abc");
  const { session, onScreen } = await start();
  server.fail.all = 0;
  session.submit(WRONG);
  await session.reopen("a");
  session.change(rated(1));
  session.dismiss();
  session.keepCorrecting();
  expect(onScreen()).toBe("a");
  session.dismiss();
  session.view.discarding();
  expect(onScreen()).toBe("b");
  await session.reopen("a");
  expect(session.view.openTask.initial.steps).toEqual(WRONG.steps);
});

test("each submit names the revision that was seen, also offline and after a reload", async () => {
  const server = stubServer("abc");
  const first = await start();
  server.fail.all = 0;
  first.session.submit(WRONG);
  await first.session.reopen("a");
  first.session.submit(RIGHT);
  server.fail = {};
  await pass(3000);
  await first.session.reopen("a");
  first.session.change(rated(0));
  first.stop();
  server.submits.push({ id: "a", ...WRONG, basedOn: "elsewhere" });
  (await start()).session.submit(RIGHT);
  expect(server.submits.map(({ basedOn }) => basedOn)).toEqual([0, 1, "elsewhere", 2]);
});

test("a correction that is queued behind a refused submit does not count on its revision", async () => {
  const server = stubServer("abc");
  const { session } = await start();
  server.fail.all = 0;
  session.submit(WRONG);
  await session.reopen("a");
  session.submit(RIGHT);
  await pass();
  server.fail = { annotation: 409 };
  await pass(3000);
  expect(session.view.queued).toMatchObject([{ submission: { ...RIGHT, basedOn: 0 } }]);
});

test("coming back from another page with no server, the tasks in hand are still there", async () => {
  const server = stubServer("abc");
  const first = await start();
  server.fail.all = 0;
  first.session.submit(RIGHT);
  first.session.change(rated(0));
  first.stop();
  const { session, claimed } = await start(first.session);
  expect([claimed(), session.view.openTask.initial.steps]).toEqual(["bc", [{ rating: 0 }]]);
});

test("a refused submit waits to be edited, and its task is offered again only if it is discarded", async () => {
  const server = stubServer("abc");
  const { session, claimed, status } = await start();
  server.fail.annotation = 422;
  session.submit(WRONG);
  session.submit(WRONG);
  await pass(10_000);
  expect([claimed(), status()]).toEqual(["c", "2 submits refused"]);
  server.fail = {};
  await session.reopen("a");
  session.submit(RIGHT);
  await pass();
  session.resolveRefused(session.view.queued[0], "remove");
  await pass();
  expect(server.submits).toMatchObject([{ id: "a", ...RIGHT }]);
  expect([claimed(), status()]).toEqual(["cb", "Saved"]);
});

test("when another tab takes over, this one leaves its draft alone, and later resumes from it", async () => {
  stubServer("abc");
  const { session } = await start();
  session.change(rated(1));
  const theirs = { ...session.store.get("draft/a"), steps: [{ rating: -1 }], savedAt: Date.now() + 5 };
  setInOtherTab("draft/a", theirs);
  setInOtherTab("working-tab", "other");
  await pass(10_000);
  expect(session.view).toMatchObject({ showing: "other-tab", openTask: null });
  expect(session.store.get("draft/a")).toEqual(theirs);
  session.takeOver();
  await pass();
  expect(session.view.openTask.initial.steps).toEqual([{ rating: -1 }]);
});

test("a tab that opens in the background claims nothing until it is looked at", async () => {
  const server = stubServer("abc");
  document.hidden = true;
  const { session, onScreen } = await start();
  await pass(30_000);
  expect([server.requests, session.store.get("working-tab")]).toEqual([[], undefined]);
  setHidden(false);
  await pass();
  expect(onScreen()).toBe("a");
});

test("a pause takes the task off the screen without a submit", async () => {
  const server = stubServer("abc");
  const { session, onScreen } = await start();
  expect(onScreen()).toBe("a");
  server.info.status = "paused";
  await pass(20_000);
  expect(session.view).toMatchObject({ showing: "nothing", openTask: null, claimedTasks: [] });
});

test("a practice question's verdict is shown before the next question, even after a reload", async () => {
  stubServer("ab", { stage: "practice" });
  const first = await start();
  first.session.submit(RIGHT);
  await pass();
  first.stop();
  const { session, onScreen } = await start();
  expect(session.view).toMatchObject({ showing: "practice", practice: { verdict: { agreed: true } } });
  expect(onScreen()).toBeUndefined();
  session.dismiss();
  expect(onScreen()).toBe("b");
});

test("an exam's result is shown, across reloads, until it is dismissed", async () => {
  const server = stubServer("ab");
  server.tasks[0].stage = "screening";
  const first = await start();
  expect(localStorage.getItem("stepmark:/ada/examined/work/p")).toBe("true");
  server.info.exam = { id: 1, questions: 1, answered: 1, needed: 1, agreed: 1 };
  first.session.submit(RIGHT);
  await pass();
  first.stop();
  const second = await start();
  expect(second.session.view.showing).toBe("exam-result");
  second.session.dismiss();
  second.stop();
  expect((await start()).onScreen()).toBe("b");
});
