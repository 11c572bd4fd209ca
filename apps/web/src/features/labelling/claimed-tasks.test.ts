import { expect, test } from "vitest";
import { applyClaimResult } from "./claimed-tasks.ts";

const tasks = (ids) => [...ids].map((id) => ({ id, stage: "work" }));
const infoWith = (annotations, more = {}) => ({
  rules: {},
  status: "active",
  exam: null,
  today: { annotations, activeMs: 0 },
  week: { annotations, activeMs: 0 },
  ...more,
});
const queuedFor = (id, more = {}) => ({ id, stage: "work", submission: { activeMs: 5 }, ...more });

function after({ claimedTasks = "", claimed = "", queued = [], racedIds = "", info = infoWith(10) }) {
  const result = { claim: { assignments: tasks(claimed), reason: null }, info, unfinished: null };
  const state = applyClaimResult({ claimedTasks: tasks(claimedTasks), info: infoWith(12) }, result, {
    queued,
    racedIds: new Set(racedIds),
  });
  return { ...state, ids: state.claimedTasks.map(({ id }) => id).join("") };
}

test("the task on screen stays when its lease has gone, and those behind it do not", () => {
  expect(after({ claimedTasks: "abc", claimed: "cde" }).ids).toBe("acde");
});

test("a task is not shown again while its submit is queued, or when its submit raced the claim", () => {
  expect(after({ claimedTasks: "c", claimed: "abcd", queued: [queuedFor("a")], racedIds: "b" }).ids).toBe(
    "cd",
  );
});

test("an exam's question leaves the screen once the server no longer lists it", () => {
  const result = {
    claim: { assignments: tasks("b"), reason: null },
    info: infoWith(0),
    unfinished: null,
  };
  const state = { claimedTasks: [{ id: "a", stage: "screening" }], info: null };
  expect(applyClaimResult(state, result, { queued: [], racedIds: new Set() }).claimedTasks).toEqual(
    tasks("b"),
  );
});

test("a paused person's claimed tasks are taken away", () => {
  expect(after({ claimedTasks: "ab", info: infoWith(0, { status: "paused" }) }).ids).toBe("");
});

test("the work is not called done while a submit is on its way", () => {
  expect(after({ claimed: "a", queued: [queuedFor("a")] }).reason).toBeNull();
  expect(after({ claimed: "a", queued: [queuedFor("a", { refusal: "No." })] }).reason).toBe("done");
});

test("the count holds queued submits, but no corrections or refusals, and ignores figures that a submit raced", () => {
  const queued = [queuedFor("a"), queuedFor("b", { correction: true }), queuedFor("c", { refusal: "No." })];
  expect(after({ queued }).info.today).toEqual({ annotations: 11, activeMs: 5 });
  expect(after({ queued, racedIds: "a" }).info.today.annotations).toBe(12);
});
