import { expect, test } from "vitest";
import { restock } from "./claimed-tasks.ts";

const tasks = (ids) => [...ids].map((id) => ({ id, stage: "work" }));
const deskWith = (annotations, more = {}) => ({
  rules: {},
  status: "active",
  exam: null,
  today: { annotations, activeMs: 0 },
  week: { annotations, activeMs: 0 },
  ...more,
});
const queuedFor = (id, more = {}) => ({ id, stage: "work", submission: { activeMs: 5 }, ...more });

function after({ hand = "", claimed = "", queued = [], crossed = "", desk = deskWith(10) }) {
  const supply = { claim: { assignments: tasks(claimed), reason: null }, desk, unfinished: null };
  const state = restock({ hand: tasks(hand), desk: deskWith(12) }, supply, {
    queued,
    crossed: new Set(crossed),
  });
  return { ...state, ids: state.hand.map(({ id }) => id).join("") };
}

test("the task on screen stays when its lease has gone, and those behind it do not", () => {
  expect(after({ hand: "abc", claimed: "cde" }).ids).toBe("acde");
});

test("a task is not shown again while its submit is queued, or when its submit crossed the claim", () => {
  expect(after({ hand: "c", claimed: "abcd", queued: [queuedFor("a")], crossed: "b" }).ids).toBe("cd");
});

test("an exam's question leaves the screen once the server no longer lists it", () => {
  const supply = { claim: { assignments: tasks("b"), reason: null }, desk: deskWith(0), unfinished: null };
  const state = { hand: [{ id: "a", stage: "screening" }], desk: null };
  expect(restock(state, supply, { queued: [], crossed: new Set() }).hand).toEqual(tasks("b"));
});

test("a paused person's hand is taken away", () => {
  expect(after({ hand: "ab", desk: deskWith(0, { status: "paused" }) }).ids).toBe("");
});

test("the work is not called done while a submit is on its way", () => {
  expect(after({ claimed: "a", queued: [queuedFor("a")] }).reason).toBeNull();
  expect(after({ claimed: "a", queued: [queuedFor("a", { refusal: "No." })] }).reason).toBe("done");
});

test("the count holds queued submits, but no corrections or refusals, and ignores figures that a submit crossed", () => {
  const queued = [queuedFor("a"), queuedFor("b", { correction: true }), queuedFor("c", { refusal: "No." })];
  expect(after({ queued }).desk.today).toEqual({ annotations: 11, activeMs: 5 });
  expect(after({ queued, crossed: "a" }).desk.today.annotations).toBe(12);
});
