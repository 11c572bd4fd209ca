import { beforeEach, expect, test, vi } from "vitest";
import { OpenTask } from "./open-task.ts";
import { PersonStore } from "./person-store.ts";
import { assignment, rated, stubBrowser } from "./testing/fake-server.ts";

beforeEach(() => void stubBrowser());

const KEY = "stepmark:/ada/draft/a";
const stored = () => JSON.parse(localStorage.getItem(KEY));

function open({ draft = null, reopened = undefined } = {}) {
  const task = new OpenTask(
    new PersonStore("ada"),
    "work/p",
    assignment("a", { draft }),
    () => 1e6,
    reopened,
  );
  task.clock.show(performance.now());
  return task;
}

test("a blank task has no draft to send, and takes the key under which it was prerendered", () => {
  const task = open();
  expect(task).toMatchObject({ key: "a", unsent: false, initial: { steps: [] } });
  expect(task.draftToSend()).toBeNull();
});

test("each change is stored at once, under the released key and in the released shape", () => {
  const task = open();
  vi.advanceTimersByTime(1200);
  task.change({ ...rated(1), outcome: "correct" });
  expect(stored()).toEqual({
    id: "a",
    desk: "work/p",
    steps: [{ rating: 1 }],
    outcome: "correct",
    cursor: 1,
    part: "step",
    activeMs: 1200,
    savedAt: Date.now(),
    correction: false,
    unsent: true,
    basedOn: 0,
    writer: expect.any(String),
  });
});

test("after a reload the ratings, cursor and time come back, in an editor other than the prerendered one", () => {
  const before = open();
  vi.advanceTimersByTime(900);
  before.change({ ...rated(-1), cursor: { step: 0, part: "severity" } });
  const after = open();
  expect(after.initial).toEqual({ steps: [{ rating: -1 }], cursor: { step: 0, part: "severity" } });
  expect(after.clock.read(performance.now())).toBe(900);
  expect(after.unsent).toBe(true);
  expect(after.key).not.toBe("a");
});

test.each([
  ["server's", 1, 0],
  ["browser's", -1, 1],
])("the %s draft wins when it is the later, and the longer time is kept", (_, later, rating) => {
  const before = open();
  vi.advanceTimersByTime(500);
  before.change(rated(1));
  before.acknowledge(before.draftToSend());
  const draft = {
    steps: [{ rating: 0 }],
    cursor: 1,
    activeMs: 500 - 100 * later,
    savedAt: Date.now() + later,
  };
  const task = open({ draft });
  expect(task.initial.steps).toEqual([{ rating }]);
  expect(task.clock.read(performance.now())).toBe(Math.max(500, draft.activeMs));
});

test("unsent ratings outlast another browser's later draft, and say that they did not begin from it", () => {
  open().change(rated(1));
  const draft = { steps: [{ rating: 0 }], cursor: 1, activeMs: 0, savedAt: Date.now() + 1, writer: "other" };
  expect(open({ draft }).draftToSend()).toMatchObject({ steps: [{ rating: 1 }], basedOn: 0 });
});

test("moving the cursor leaves nothing unsent, but an outcome does", () => {
  const task = open();
  task.change(rated(null, null));
  expect(task.unsent).toBe(false);
  task.change({ ...rated(null, null), outcome: "unclear" });
  expect(task.unsent).toBe(true);
});

test("the draft to send drops untouched steps at the end, and keeps a comment on an unrated one", () => {
  const task = open();
  const steps = [{ rating: null }, { rating: null, comment: "Why?" }, { rating: null }];
  task.change({ ...rated(), steps });
  expect(task.draftToSend().steps).toEqual(steps.slice(0, 2));
});

test("acknowledging an older draft leaves a newer one unsent, even from the same millisecond", () => {
  const task = open();
  task.change(rated(1));
  const older = task.draftToSend();
  task.change(rated(1, 0));
  task.acknowledge(older);
  expect(task.unsent).toBe(true);
  task.acknowledge(task.draftToSend());
  expect([task.unsent, stored().unsent]).toEqual([false, false]);
});

test("a correction starts from the submitted labels and time, and its draft stays in the browser", () => {
  open().change(rated(0));
  const reopened = { labels: { steps: [{ rating: -1 }] }, activeMs: 4000 };
  const task = open({ reopened });
  expect(task.initial.steps).toEqual([{ rating: -1 }]);
  expect(task.clock.read(performance.now())).toBe(4000);
  task.change(rated(1));
  expect(task.draftToSend()).toBeNull();
  expect(open({ reopened }).initial.steps).toEqual([{ rating: 1 }]);
});

test.each([
  ["save", 700],
  ["leave", 0],
  ["delete", undefined],
])("closing with %s stops the clock, leaves %s ms stored, and ends all writing", (how, activeMs) => {
  const task = open();
  task.change(rated(1));
  vi.advanceTimersByTime(700);
  task.close(how);
  vi.advanceTimersByTime(700);
  task.saveLocally();
  expect(stored()?.activeMs).toBe(activeMs);
  expect(task.clock.read(performance.now())).toBe(700);
});
