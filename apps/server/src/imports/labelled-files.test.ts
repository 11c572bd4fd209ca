import { expect, test } from "vitest";
import { holdOut } from "../scorers/hold-out.ts";
import { createScene, inThisThread } from "../testing/scene.ts";
import { copyOf, rowCounts, statesOf, stepmarkText } from "./testing/stored.ts";
import { undoImport } from "./undo-import.ts";

const column = ({ db }, query) => db.$client.prepare(query).pluck().all();
const choice = (...options) => ({ question: "Which is prime?", options, response: "The answer is B." });

test("annotators see the options, and other options make another problem", async () => {
  const scene = await createScene();
  expect((await scene.import([choice(21, 23), choice(4, 5)])).solutions).toBe(2);
  const { assignments } = await scene.person("ada").claim(2);
  expect(assignments.map(({ problem }) => problem)).toEqual([
    "Which is prime?\n\nA. 21\nB. 23",
    "Which is prime?\n\nA. 4\nB. 5",
  ]);
  expect(await stepmarkText(await copyOf(scene))).toBe(await stepmarkText(scene));
});

test("a file that was stored without its options adds nothing, and its problems stay held out with them", async () => {
  const scene = await createScene();
  const file = scene.file([choice(21, 23), choice(4, 5)]);
  await scene.import(file, { fields: { context: null } });
  const { imports: _, ...before } = rowCounts(scene);
  expect(await scene.import(file)).toMatchObject({
    duplicates: 2,
    notes: [expect.stringContaining("without the options")],
  });
  expect(rowCounts(scene)).toMatchObject(before);
  expect(await stepmarkText(await copyOf(scene))).toBe(await stepmarkText(scene));

  await holdOut(scene.db, scene.project(), { path: file, fileName: "file" }, inThisThread);
  await scene.import([choice(6, 7)]);
  expect(rowCounts(scene)).toMatchObject({ problems: 4, held_out_problems: 4 });
});

test("another expected answer is reported, corrected on request with a regrade, and restored by an undo", async () => {
  const scene = await createScene();
  const file = (gt) => [1, 2].map((n) => ({ id: n, question: "q", response: `The answer is ${n}.`, gt }));
  const state = () => [
    column(scene, "select expected_answer from problems"),
    column(scene, "select is_correct from solutions order by id"),
    statesOf(scene),
  ];
  await scene.import(file("1"));
  await scene.person("ada").label((task) => (task.steps[0].text.includes("1") ? -1 : 0));
  scene.person("bo");
  const before = state();
  expect(before).toEqual([["1"], [1, 0], ["done", "done"]]);

  expect(await scene.import(file("2"))).toMatchObject({
    differingAnswers: 1,
    notes: [expect.stringMatching(/differs.*--correct-answers/)],
  });
  await scene.import(file("2"), { correctAnswers: true, dryRun: true });
  expect(state()).toEqual(before);
  const { id, correctedAnswers } = await scene.import(file("2"), { correctAnswers: true });
  expect([correctedAnswers, ...state()]).toEqual([1, ["2"], [0, 1], ["disputed", "done"]]);
  expect((await scene.import(file("2"))).differingAnswers).toBe(0);
  await undoImport(scene.db, scene.project(), { id }, inThisThread);
  expect(state()).toEqual(before);
});

test("labels that were not read are reported, and mapping them later takes the solutions out of the queue", async () => {
  const scene = await createScene();
  const file = scene.file([{ question: "q", steps: ["a", "b", "c"], first_bad_step: 2 }]);
  expect(await scene.import(file)).toMatchObject({ queued: 1, unusedLabels: ["first_bad_step"] });
  const fields = { firstError: "first_bad_step" };
  expect(await scene.import(file, { fields, countFrom: 1 })).toMatchObject({ labelled: 1, unusedLabels: [] });
  expect((await scene.import(file, { fields, countFrom: 0 })).notes).toEqual([
    expect.stringContaining("other labels"),
  ]);
  expect([statesOf(scene), column(scene, "select first_error from solutions")]).toEqual([["done"], [2]]);
});

test("people's labels can be gold, which says what it cannot hold, and a model's cannot", async () => {
  const scene = await createScene();
  const rows = [{ question: "q", steps: ["a", "b", "c"], labels: ["+", "-", "+"] }];
  await expect(scene.import(rows, { as: "gold", labelsBy: "model" })).rejects.toThrow("a model's");
  const { gold, notes } = await scene.import(rows, { as: "gold" });
  expect([gold, notes.at(-1)]).toEqual([1, expect.stringContaining("after the first error")]);
});

test("AgentProcessBench's files without messages join stored traces by id", async () => {
  const scene = await createScene({ protocol: "every-step" });
  const line = (sample_index, more) => ({ data_source: "s", query_index: 0, sample_index, ...more });
  const messages = (text) =>
    ["user", "assistant", "user", "assistant"].map((role) => ({ role, content: text }));
  const rater = (index, step_labels) => line(index, { step_labels, explanations: { steps: { 1: "Why." } } });
  await expect(scene.import([line(0, { step_labels: { 1: 1 } })])).rejects.toThrow(
    'no stored sample has the id "s:0:0"',
  );
  await scene.import(
    [0, 1].map((index) => line(index, { messages: messages(`t${index}`), step_labels: null })),
  );
  await expect(scene.import([line(0, { step_labels: { 2: 1 } })])).rejects.toThrow("rates index 2");
  await scene.import([line(1, { step_labels: { 1: -1, 3: 0 }, final_label: -1 })]);

  const ratings = scene.file([rater(1, { 1: 1 }), rater(0, {}), rater(1, { 1: 0, 9: 1 })]);
  await expect(scene.import(ratings)).rejects.toThrow("--scorer");
  expect((await scene.import(ratings, { scorer: "m" })).scores).toBe(1);
  const [unlabelled, labelled] = await scene.export({ format: "stepmark" });
  expect([unlabelled.annotations, unlabelled.scorers]).toEqual([[], undefined]);
  expect(labelled).toMatchObject({
    annotations: [{ steps: [null, -1, null, 0].map((rating) => ({ rating })), outcome: "incorrect" }],
    scorers: [
      { rating_probs: [null, { "-1": 0, 0: 1, 1: 0 }, null, null], rationales: [null, "Why.", null, null] },
    ],
  });
});

test("AgentProcessBench's question is the problem, except for a trace that is stored already, which gains its labels", async () => {
  const scene = await createScene({ protocol: "every-step" });
  const line = (query_index) => ({
    question: `Q${query_index}`,
    data_source: "s",
    query_index,
    sample_index: 0,
    step_labels: { 1: -1 },
    messages: [
      { role: "user", content: `Answer this: Q${query_index}` },
      { role: "assistant", content: "No." },
    ],
  });
  const file = scene.file([line(0)]);
  await scene.import(file, { format: "trace" });
  expect(await scene.import(file)).toMatchObject({ solutions: 0, annotations: 1, notes: [] });
  await scene.import([line(1)]);
  expect(column(scene, "select text from problems order by id")).toEqual(["Answer this: Q0", "Q1"]);
});
