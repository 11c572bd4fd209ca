import { golds } from "@stepmark/db";
import { describe, expect, test } from "vitest";
import { createScene, inThisThread, solutions } from "../testing/scene.ts";
import { labelled, rowCounts, statesOf } from "./testing/stored.ts";

describe("an import is all or nothing", () => {
  const withBadLine = [...solutions(3), { problem: "no steps", steps: [] }, ...solutions(2, "later")];

  test("an invalid record is named, and nothing is stored", async () => {
    const scene = await createScene();
    await expect(scene.import(withBadLine)).rejects.toThrow(
      /1 of the 6 records.*\nLine 4, field steps: is empty/,
    );
    expect(rowCounts(scene)).toEqual({});
  });

  test("invalid records can be skipped", async () => {
    const scene = await createScene();
    const summary = await scene.import(withBadLine, { skipInvalid: true });
    expect(summary).toMatchObject({
      solutions: 5,
      skipped: 1,
      invalid: [{ place: "line 4", field: "steps" }],
    });
  });

  test("a dry run gives the counts of the real one, and stores and moves nothing", async () => {
    const scene = await createScene();
    await scene.import(solutions(2), { as: "pool" });
    const before = rowCounts(scene);
    const dry = await scene.import(solutions(5), { dryRun: true });
    expect([rowCounts(scene), statesOf(scene)]).toEqual([before, ["pool", "pool"]]);
    expect(dry).toMatchObject({ solutions: 3, duplicates: 2, queued: 5 });
    expect({ ...(await scene.import(solutions(5))), id: null, dryRun: true }).toEqual(dry);
  });

  test("written rows are invisible until the end, and a cancel leaves none", async () => {
    const scene = await createScene();
    await scene.import(solutions(1, "stored"), { as: "pool" });
    const before = rowCounts(scene);
    const ann = scene.person("ann");
    const records = [
      ...solutions(1, "stored"),
      ...solutions(3000, "new", () => ({ annotations: [labelled(1)], placement: "queue" })),
    ];
    let cancelled = false;
    const job = {
      ...inThisThread,
      report: () => {
        if (cancelled) throw new Error("cancelled");
      },
    };
    const running = scene.import(records, {}, job).catch((error) => error.message);
    await expect
      .poll(() => rowCounts(scene).annotations, { interval: 1, timeout: 20_000 })
      .toBeGreaterThan(0);
    const seen = Promise.all([
      ann.claim(),
      scene.export({ format: "stepmark" }),
      scene.export(),
      scene.admin.get("~/imports"),
    ]);
    const [claimed, lines, annotations, past] = await seen;
    expect(rowCounts(scene).solutions).toBeGreaterThan(1);
    cancelled = true;
    expect([claimed.assignments, lines.length, annotations, past.length]).toEqual([[], 1, [], 1]);
    expect(await running).toBe("cancelled");
    expect([rowCounts(scene), statesOf(scene)]).toEqual([before, ["pool"]]);
  });

  test("two imports at once store what they share once", async () => {
    const scene = await createScene();
    const both = await Promise.all([scene.import(solutions(600)), scene.import(solutions(900))]);
    expect(both[0].solutions + both[1].solutions).toBe(900);
    expect(both[0].duplicates + both[1].duplicates).toBe(600);
    expect(rowCounts(scene)).toMatchObject({ solutions: 900, problems: 900, imports: 2 });
  });
});

test("labelled solutions are not queued until they are imported without their labels", async () => {
  const scene = await createScene();
  const ann = scene.person("ann");
  const path = scene.file(solutions(3, "task", () => ({ annotations: [labelled(1)] })));
  expect(await scene.import(path)).toMatchObject({ annotations: 3, labelled: 3, queued: 0 });
  expect((await ann.claim()).reason).toBe("done");
  expect(await scene.import(path, { withoutLabels: true })).toMatchObject({ solutions: 0, queued: 3 });
  expect(await ann.label(2)).toHaveLength(3);
  expect(await scene.import(path, { withoutLabels: true })).toMatchObject({ queued: 0 });
  expect(await scene.export()).toHaveLength(6);
  expect(
    (await scene.export({ training: true, force: true })).map((line) => line.label.steps.length),
  ).toEqual([3, 3, 3]);
});

const [problem, steps] = ["Why?", ["one", "two", "three"]];
const rated = (text, rating) => ({
  completions: [{ text, rating, flagged: null }],
  human_completion: null,
  chosen_completion: rating === -1 ? null : 0,
});
const LABELLED = {
  "stepmark gold": { problem, steps, gold: { first_error: [1] } },
  stepmark: { problem, steps, annotations: [labelled(1)] },
  processbench: { id: "a", generator: "m", problem, steps, final_answer_correct: false, label: 1 },
  "bigbench-mistake": { input: problem, steps, target: "1", answer: "2", mistake_index: 1 },
  trl: { prompt: problem, completions: steps, labels: [true, false, false] },
  prm800k: {
    labeler: "someone",
    timestamp: "2025-01-01T00:00:00.000000",
    question: { problem, ground_truth_answer: "1", pre_generated_steps: steps },
    label: { steps: [rated("one", 1), rated("two", -1)], total_time: 1000, finish_reason: "found_error" },
  },
};

test.each(Object.entries(LABELLED))(
  "%s goes to the pool, and on to gold and screening",
  async (name, record) => {
    const scene = await createScene();
    const isVerdict = name === "stepmark gold";
    const path = scene.file([record]);
    expect(await scene.import(path, { as: "pool" })).toMatchObject({
      format: name.split(" ")[0],
      queued: 0,
      annotations: isVerdict ? 0 : 1,
    });
    expect(statesOf(scene)).toEqual([isVerdict ? "pool" : "done"]);
    for (const as of ["gold", "screening"]) {
      const fresh = await createScene();
      for (const each of [scene, fresh]) {
        expect(await each.import(path, { as })).toMatchObject({ gold: 1, annotations: 0 });
        expect(each.db.select().from(golds).all()).toMatchObject([
          { use: as, verdict: { firstErrors: [1] } },
        ]);
        expect(statesOf(each)).toEqual(["gold"]);
      }
    }
  },
);

test("a model's labels, or none, make no gold", async () => {
  const scene = await createScene();
  const shepherd = { input: "Why? Step 1: So. ки", label: "Why? Step 1: So. +", task: "t" };
  await expect(scene.import([shepherd], { as: "gold" })).rejects.toThrow("its labels are a model's");
  await expect(scene.import(solutions(1), { as: "screening" })).rejects.toThrow("no verdict");
});

test("a known id with other text is an error, which a table can avoid by leaving the id unmapped", async () => {
  const scene = await createScene();
  await scene.import(scene.file("ID,question,response\n1,Why?,So.\n"));
  const second = scene.file("ID,question,response\n1,How?,Thus.\n");
  await expect(scene.import(second)).rejects.toThrow(
    /field ID: "1" is the id of a sample with other text.*--field id=/,
  );
  expect(await scene.import(second, { fields: { id: null } })).toMatchObject({ solutions: 1 });
});

test("a stored problem takes the expected answer that it lacked, and each solution is counted once", async () => {
  const scene = await createScene();
  await scene.import([{ problem: "alone" }, { problem: "task 0" }]);
  await scene.import([{ problem: "alone", answer: "1" }]);
  const answered = solutions(1, "task", () => ({ ground_truth_answer: "2", annotations: [labelled(1)] }));
  expect(await scene.import(answered)).toMatchObject({ solutions: 1, labelled: 1 });
  const lines = await scene.export({ format: "stepmark" });
  expect(Object.fromEntries(lines.map((line) => [line.problem, line.ground_truth_answer]))).toEqual({
    alone: "1",
    "task 0": "2",
  });
});

test.each([
  ["first-error", 1],
  ["every-step", 0],
])("a trace in a project of %s gives %i warnings", async (protocol, count) => {
  const scene = await createScene({ protocol });
  const { notes } = await scene.import([
    { messages: ["user", "assistant"].map((role) => ({ role, content: "Hi" })) },
  ]);
  expect(notes.filter((note) => note.includes("stops at the first error"))).toHaveLength(count);
});
