import { checkLabels, labelsSchema } from "@stepmark/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isAt, stopsOf } from "./cursor.ts";
import { edit, startEditing } from "./editor-state.ts";
import { labelsOf, missingFrom } from "./labels-of.ts";

const FIRST_ERROR = {
  protocol: "first-error",
  requireAlternatives: false,
  requireWrittenStep: false,
  rubric: [],
  severity: false,
  issues: [],
  outcome: false,
  links: false,
  tags: [],
  bulkRating: false,
};
const EVERY_STEP = {
  ...FIRST_ERROR,
  protocol: "every-step",
  rubric: ["validity", "utility"],
  severity: true,
  issues: ["logic", "misread"],
  outcome: true,
};
const REASONING = {
  ...FIRST_ERROR,
  protocol: "every-step",
  links: true,
  tags: ["check", "redundant"],
  bulkRating: true,
};
const plain = (count, more = {}) =>
  Array.from({ length: count }, (_, index) => ({ text: `Step ${index}`, ...more }));
const TRACE = [
  { role: "system", text: "Help." },
  { role: "user", text: "Hello" },
  { role: "assistant", text: "", toolCalls: [{ name: "look", arguments: "{}" }] },
  { role: "tool", text: "", toolResults: [{ text: "ok" }] },
  { role: "assistant", text: "Done" },
  { role: "assistant", text: "", toolCalls: [{ name: "close", arguments: "{}" }] },
];

const ACTIONS = {
  "^": { type: "move", by: -1 },
  v: { type: "move", by: 1 },
  "<": { type: "move", by: -1, everyStop: true },
  ">": { type: "move", by: 1, everyStop: true },
  z: { type: "undo" },
  f: { type: "unsure" },
  n: { type: "find-missing" },
  c: { type: "open", field: "comment" },
  w: { type: "open", field: "written" },
  a: { type: "type", text: "a" },
  b: { type: "type", text: "ab" },
  A: { type: "bulk" },
  L: { type: "correct" },
  T: { type: "tag", tag: "redundant" },
  ".": { type: "close" },
};

function play(steps, keys, rules = FIRST_ERROR, more = {}) {
  const setup = { steps, rules, hidden: more.hidden, agreed: more.agreed };
  const state = [...keys].reduce(
    (before, key) => edit(setup, before, ACTIONS[key] ?? { type: "choose", choice: Number(key) - 1 }),
    startEditing(setup, more.initial),
  );
  const labels = labelsOf(setup, state.work);
  const ratings = labels.steps.map((label) => label.rating);
  return {
    setup,
    state,
    labels,
    ratings,
    cursor: state.work.cursor,
    missing: missingFrom(setup, state.work),
  };
}

describe("first-error", () => {
  test("ten steps with the first error at the seventh are ready after seven keys", () => {
    const { ratings, labels, missing, state } = play(plain(10), "1121113");
    expect(ratings).toEqual([1, 1, 0, 1, 1, 1, -1]);
    expect(labels.finishReason).toBe("found_error");
    expect(missing).toBeNull();
    expect(state.announcement).toBe("Step 7: negative. Ready to submit.");
  });

  test("steps after the error take no rating, but can be read and commented on", () => {
    expect(play(plain(4), "3vv1cb.").labels.steps).toEqual([
      { rating: -1 },
      { rating: null },
      { rating: null, comment: "ab" },
    ]);
  });

  test("correcting the error reopens the rest, with the ratings that it had", () => {
    expect(play(plain(4), "131").cursor.step).toBe(2);
    expect(play(plain(4), "112^^3").ratings).toEqual([1, -1]);
    expect(play(plain(4), "112^^31").ratings).toEqual([1, 1, 0, null]);
  });

  test("the cursor goes back for a step that was skipped", () => {
    const { cursor, missing } = play(plain(4), "1v3");
    expect(cursor.step).toBe(1);
    expect(missing.message).toBe("Step 2 needs a rating.");
  });

  test("undo takes back a rating with its cursor, and a whole comment at once", () => {
    expect(play(plain(3), "12z")).toMatchObject({ ratings: [1, null, null], cursor: { step: 1 } });
    expect(play(plain(1), "fcab.z").labels.steps).toEqual([{ rating: null, unsure: true }]);
  });

  test("alternatives are offered once each after the error, and leave with it", () => {
    const steps = plain(2, { alternatives: ["x", "y", "x", "z"] });
    expect(play(steps, "131v3wb.").labels.steps[1]).toEqual({
      rating: -1,
      alternatives: [
        { text: "x", rating: 1 },
        { text: "z", rating: -1 },
      ],
      written: "ab",
    });
    expect(play(steps, "131wb.^^1").labels.steps[1]).toEqual({ rating: 1 });
  });

  test("alternatives and a written step block the submit only where the project asks", () => {
    const steps = plain(1, { alternatives: ["x", "y"] });
    const strict = { ...FIRST_ERROR, requireAlternatives: true, requireWrittenStep: true };
    expect(play(steps, "3").missing).toBeNull();
    expect(play(steps, "33", strict).missing.cursor).toEqual({ step: 0, part: 1 });
    expect(play(steps, "333n", strict).state.typing.field).toBe("written");
    expect(play(steps, "333nb", strict).missing).toBeNull();
  });
});

describe("every-step", () => {
  const met = { validity: true, utility: true };

  test("a faultless step takes one key, and a faulty one is asked for rubric, issues and severity", () => {
    const { labels, missing } = play(plain(3), "1" + "31v2v3" + "1" + "1", EVERY_STEP);
    expect(labels).toEqual({
      steps: [
        { rating: 1, rubric: met },
        { rating: -1, rubric: { validity: false, utility: true }, issues: ["misread"], severity: "critical" },
        { rating: 1, rubric: met },
      ],
      finishReason: "found_error",
      outcome: "correct",
    });
    expect(missing).toBeNull();
  });

  test("a positive step's rubric is one key away, and a step made positive loses its faults", () => {
    expect(play(plain(2), "1<2", EVERY_STEP).labels.steps[0].rubric).toEqual({
      validity: true,
      utility: false,
    });
    expect(play(plain(2), "31v1^^1", EVERY_STEP).labels.steps[0]).toEqual({ rating: 1, rubric: met });
  });

  test("labels made under other rules keep only what the present rules allow", () => {
    const initial = {
      steps: [{ rating: -1, rubric: { gone: false }, issues: ["gone"], severity: "minor" }],
      outcome: "correct",
    };
    const rules = { ...FIRST_ERROR, protocol: "every-step" };
    expect(play(plain(1), "", rules, { initial }).labels).toEqual({
      steps: [{ rating: -1 }],
      finishReason: "found_error",
    });
  });
});

test("in a trace the cursor passes over context, and over turns that are filtered out", () => {
  expect(play(TRACE, "121").ratings).toEqual([null, null, 1, null, 0, 1]);
  expect(play(TRACE, "<1").ratings).toEqual(Array(6).fill(null));
  expect(play(TRACE, "1", FIRST_ERROR, { hidden: ["assistant"] }).cursor.step).toBe(5);
});

test("in a trace, ← after a positive rating goes to its rubric, and ← again goes on as usual", () => {
  const faulted = { rating: 1, rubric: { validity: true, utility: false } };
  expect(play(TRACE, "1<2", EVERY_STEP).labels.steps[2]).toEqual(faulted);
  expect(play(TRACE, "1<<<", EVERY_STEP).cursor).toEqual({ step: 1, part: "step" });
  expect(play(plain(1), "1<2", { ...EVERY_STEP, outcome: false }).labels.steps).toEqual([faulted]);
});

test("at the outcome, a comment and a flag go to the last step that is rated, not to a tool's result", () => {
  const { steps } = play(TRACE.slice(0, 4), "1fcb.", EVERY_STEP).labels;
  expect(steps.slice(2)).toMatchObject([{ rating: 1, unsure: true, comment: "ab" }, { rating: null }]);
});

describe("rating in bulk", () => {
  const rules = { ...FIRST_ERROR, bulkRating: true };

  test("A fills only what is unrated up to the cursor, marks it, and is undone at once", () => {
    const { labels, cursor } = play(plain(6), "v2vA", rules);
    expect(labels.steps.slice(0, 5)).toEqual([
      { rating: 1, bulk: true },
      { rating: 0 },
      { rating: 1, bulk: true },
      { rating: 1, bulk: true },
      { rating: null },
    ]);
    expect(cursor.step).toBe(4);
    expect(play(plain(6), "v2vAz", rules).ratings).toEqual([null, 0, null, null, null, null]);
    expect(play(TRACE, "vA", rules).ratings).toEqual([null, null, 1, null, 1, null]);
  });

  test("an error may be marked first, and a rating given again is no longer one in bulk", () => {
    expect(play(plain(6), "vv3A", rules)).toMatchObject({ ratings: [1, 1, -1], missing: null });
    expect(play(plain(2), "vA^1", rules).labels.steps).toEqual([{ rating: 1 }, { rating: 1, bulk: true }]);
  });
});

describe("links and tags", () => {
  const links = (keys, count = 5) =>
    play(plain(count), keys, REASONING).labels.steps.map((step) => step.followsFrom ?? step.corrects ?? null);

  test("a wrong step is preselected to follow from the error that stands, and to be new once that is corrected", () => {
    expect(links("33vL3v")).toEqual([-1, 0, 0, -1, null]);
    expect(links("3311")).toEqual([-1, -1, null, null, null]);
  });

  test("with two errors standing, L preselects the later and a digit picks the other, or takes it back", () => {
    expect(play(plain(5), "331L", REASONING).cursor).toEqual({ step: 2, part: "link" });
    expect(links("331LvL")).toEqual([-1, -1, 1, 0, null]);
    expect(links("331L3")).toEqual([-1, -1, 0, null, null]);
    expect(play(plain(5), "331L1", REASONING)).toMatchObject({
      cursor: { step: 3 },
      ratings: [-1, -1, 1, null, null],
    });
    expect(links("331L1")).toEqual([-1, -1, null, null, null]);
  });

  test("links to a step that is no longer negative lapse, and come back with undo", () => {
    expect(links("33vL^^^^1", 4)).toEqual([null, -1, null, null]);
    expect(links("33vL^^^^1z", 4)).toEqual([-1, 0, 0, null]);
  });

  test("a tag is toggled before the rating, and outlasts a rating in bulk", () => {
    expect(play(plain(2), "TvTTA", REASONING).labels.steps.map(({ tags }) => tags)).toEqual([
      ["redundant"],
      [],
    ]);
  });
});

test("in review the cursor passes over the agreed steps, which ← and → still reach", () => {
  const steps = [1, null, 1, 1, null].map((rating) => ({ rating }));
  const more = { initial: { steps }, agreed: new Set([0, 2, 3]) };
  const at = (keys) => play(plain(5), keys, REASONING, more).cursor.step;
  expect(["", "1", "v^", "^", ">"].map(at)).toEqual([1, 4, 1, 1, 2]);
});

test("after any keys the cursor is on a stop, the labels can be given up with, and undoing all restores the start", () => {
  const strict = { requireAlternatives: true, requireWrittenStep: true };
  const scenes = fc.tuple(
    fc.constantFrom(plain(1), plain(4, { alternatives: ["x", "y"] }), TRACE),
    fc.string({
      unit: fc.constantFrom(..."1112223334", ...Object.keys(ACTIONS)),
      maxLength: 50,
      size: "max",
    }),
    fc.constantFrom(
      FIRST_ERROR,
      EVERY_STEP,
      { ...FIRST_ERROR, ...strict },
      { ...EVERY_STEP, ...strict },
      REASONING,
      { ...EVERY_STEP, ...REASONING, rubric: ["validity"] },
    ),
  );
  fc.assert(
    fc.property(scenes, ([steps, keys, rules]) => {
      const { setup, state, cursor, missing, labels } = play(steps, keys, rules);
      const stops = stopsOf(setup, state.work);
      expect(stops.some((stop) => isAt(stop, cursor))).toBe(true);
      expect(!missing || stops.some((stop) => isAt(stop, missing.cursor))).toBe(true);
      expect(labelsSchema.parse(labels)).toEqual(labels);
      expect(checkLabels(labelsOf(setup, state.work, "give_up"), steps, rules)).toBeNull();
      expect(play(steps, keys + "z".repeat(keys.length), rules).labels).toEqual(
        play(steps, "", rules).labels,
      );
    }),
    { seed: 5, numRuns: 400 },
  );
});
