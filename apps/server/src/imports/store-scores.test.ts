import { readFileSync } from "node:fs";
import { heldOutProblems, samples, scorers, scores, selections } from "@stepmark/db";
import { describe, expect, test } from "vitest";
import { createScene, PUBLIC_DATA, publicPath, readPublicJson, solutions } from "../testing/scene.ts";
import { copyOf, labelled, rowCounts, stepmarkText } from "./testing/stored.ts";

const SCORES = {
  step_scores: [0.9, 0.8, 0.1, 0],
  rating_probs: Array(4).fill({ "-1": 0.25, "0": 0.25, "1": 0.5 }),
  prm_score: 0.3,
  orm_score: -7.5,
  predicted_first_error: 2,
};
const named = (more = {}) => solutions(2, "task", (index) => ({ id: `s${index}`, ...more }));
const scorersOf = async (scene) => (await scene.export({ format: "stepmark" })).map((line) => line.scorers);

test("a named scorer takes every score field, and the same scores again add nothing", async () => {
  const scene = await createScene();
  expect(await scene.import(named(SCORES), { scorer: "prm" })).toMatchObject({ solutions: 2, scores: 2 });
  const [line] = await scene.export({ format: "stepmark" });
  expect(line.scorers).toEqual([{ name: "prm", ...SCORES }]);
  expect(line).not.toHaveProperty("step_scores");
  expect(await scene.import(named(SCORES), { scorer: "prm" })).toMatchObject({ scores: 0, duplicates: 2 });
});

test("without a scorer the fields are kept with a note, and naming one later uses them", async () => {
  const scene = await createScene();
  const { notes, scores } = await scene.import(named({ prm_score: 0.3 }));
  expect([scores, notes]).toEqual([0, [expect.stringMatching(/prm_score.*--scorer/)]]);
  expect((await scene.export({ format: "stepmark" }))[0].prm_score).toBe(0.3);
  expect(await scene.import(named({ prm_score: 0.3 }), { scorer: "a" })).toMatchObject({ scores: 2 });
});

test.each([
  ["JSON Lines", [{ id: "s1", step_scores: [1, 0.5, 0.5, 0] }]],
  ["a table", 'ID;Step Scores\ns1;"[1, 0.5, 0.5, 0]"\n'],
])("an id and scores in %s attach to the stored sample", async (_, content) => {
  const scene = await createScene();
  await scene.import(named());
  expect(await scene.import(scene.file(content), { scorer: "a" })).toMatchObject({ solutions: 0, scores: 1 });
  expect(await scorersOf(scene)).toEqual([undefined, [{ name: "a", step_scores: [1, 0.5, 0.5, 0] }]]);
  expect(await scene.import(scene.file(content), { scorer: "a" })).toMatchObject({
    scores: 0,
    duplicates: 1,
  });
});

test("a table's score columns are read as people save them", async () => {
  const scene = await createScene();
  await scene.import(scene.file("Question;Response;PRM score\nWhy?;Because.;0,25\n"), { scorer: "a" });
  expect(await scorersOf(scene)).toEqual([[{ name: "a", prm_score: 0.25 }]]);
});

test.each([
  [{ id: "s1", step_scores: [0.5] }, "Line 2, field step_scores: has 1 entry, but the solution has 4 steps"],
  [{ ...named()[1], rating_probs: [{ "1": 1 }] }, "Line 2, field rating_probs: has 1 entry"],
  [
    { id: "s1", step_scores: [0, 1.5, 0, 0] },
    "Line 2, field step_scores[1]: must be a probability from 0 to 1",
  ],
  [{ id: "s1", prm_score: -0.1 }, "Line 2, field prm_score: must be a probability"],
  [{ id: "s1", rating_probs: [{ "1": 2 }] }, "Line 2, field rating_probs[0].1: must be a probability"],
  [
    { id: "s1", rating_probs: [{ "1": 0.9, "0": 0.9 }] },
    "Line 2, field rating_probs[0]: adds up to more than 1",
  ],
  [
    { id: "s1", predicted_first_error: 4 },
    "Line 2, field predicted_first_error: must be a step's index from 0 to 3",
  ],
  [{ id: "s9", prm_score: 1 }, 'Line 2, field id: no stored sample has the id "s9"'],
  [{ prm_score: 1 }, "Line 2, field id: is missing"],
  [
    { id: "s0", prm_score: 0.6 },
    'Line 2: this sample has other scores from "a" already. Import these under another',
  ],
])("%j is a located error, and nothing is stored", async (line, message) => {
  const scene = await createScene();
  await scene.import(named());
  const before = rowCounts(scene);
  await expect(scene.import([{ id: "s0", prm_score: 0.5 }, line], { scorer: "a" })).rejects.toThrow(message);
  expect(rowCounts(scene)).toEqual(before);
});

test("a step whose score is NaN has none, and the import says so", async () => {
  const scene = await createScene();
  const path = scene.file('{"problem": "a", "steps": ["b", "c"], "step_scores": [NaN, 0.5]}\n');
  expect((await scene.import(path, { scorer: "a" })).notes).toContain("1 record had no score for some step.");
  expect(await scorersOf(scene)).toEqual([[{ name: "a", step_scores: [null, 0.5] }]]);
});

test("a scorer for a file with no scores is refused", async () => {
  const scene = await createScene();
  await expect(scene.import(named({ reward: 1 }), { scorer: "a" })).rejects.toThrow("has no step_scores");
  expect(rowCounts(scene)).toEqual({});
});

test("a trace's scores may leave the context steps out", async () => {
  const scene = await createScene({ protocol: "every-step" });
  const messages = ["user", "assistant", "user", "assistant"].map((role) => ({ role, content: role }));
  await scene.import([{ messages, step_scores: [0.9, 0.1] }], { scorer: "a" });
  expect(await scorersOf(scene)).toEqual([[{ name: "a", step_scores: [null, 0.9, null, 0.1] }]]);
});

test("samples of one solution keep their own answer, grade and scores", async () => {
  const scene = await createScene();
  const line = { question: "Why?", response: ["So.", "So."], pred: ["1", "2"], score: [true, false] };
  await scene.import([{ ...line, pred_score: [[3.5], [-1]] }], { scorer: "orm" });
  const [exported] = await scene.export({ format: "stepmark" });
  expect(exported).toMatchObject({ answer: "1", is_correct: true, scorers: [{ orm_score: 3.5 }] });
  expect(exported.other_samples).toMatchObject([
    { answer: "2", is_correct: false, scorers: [{ orm_score: -1 }] },
  ]);
});

test("every scorer, the held-out mark and the generation survive the stepmark format", async () => {
  const scene = await createScene();
  const judge = {
    name: "judge",
    kind: "judge",
    step_scores: [1, 0, null, null],
    rationales: ["a", "b", null, null],
  };
  await scene.import(named({ ...SCORES, generation: 3, scorers: [judge] }), { scorer: "prm" });
  scene.db.insert(heldOutProblems).values({ problemId: 2, projectId: scene.project().id }).run();
  expect(await scene.export({ format: "stepmark" })).toMatchObject([
    { generation: 3, scorers: [judge, { name: "prm" }] },
    { generation: 3, held_out: true },
  ]);
  const copy = await copyOf(scene);
  expect(await stepmarkText(copy)).toBe(await stepmarkText(scene));
  expect(
    copy.db
      .select()
      .from(scorers)
      .all()
      .map(({ kind }) => kind),
  ).toEqual(["judge", "imported"]);
  expect(await scene.import(scene.file(await stepmarkText(copy)))).toMatchObject({
    scores: 0,
    duplicates: 2,
  });
});

test("an export gives the generation and the score for which a solution was selected", async () => {
  const scene = await createScene();
  await scene.import(named({ generation: 2, verifier_score: 0.1 }));
  scene.db.insert(selections).values({ solutionId: 1, score: 0.75 }).run();
  await scene.person("ann").label(1);
  for (const training of [false, true]) {
    const lines = await scene.export({ training });
    expect(lines.map((line) => [line.generation, line.question.pre_generated_verifier_score])).toEqual([
      [2, 0.75],
      [2, 0.1],
    ]);
  }
});

test("a held-out problem is in no training export, and is counted as left out", async () => {
  const scene = await createScene();
  await scene.import(
    solutions(3, "task", (index) => ({ held_out: index === 1, annotations: [labelled(1)] })),
  );
  const { summary, text } = await scene.exportText({ training: true });
  expect(summary).toMatchObject({ records: 2, leftOut: { heldOut: 1, unfinished: 0 } });
  expect(text).not.toContain("task 1");
  expect(await scene.export()).toHaveLength(3);
});

describe.skipIf(!PUBLIC_DATA)("the public files", () => {
  test("OpenAI's scored sample keeps its scores", async () => {
    const scene = await createScene();
    await scene.import(publicPath("prm800k-scored-sample.json"), { scorer: "openai" });
    const { rating_probs, prm_score, orm_score } = readPublicJson("prm800k-scored-sample.json");
    expect(await scorersOf(scene)).toEqual([[{ name: "openai", rating_probs, prm_score, orm_score }]]);
  });

  test("each of Qwen's 800 samples has its own score and grade", async () => {
    const scene = await createScene();
    const path = publicPath("qwen-math-samples.jsonl");
    expect(await scene.import(path, { scorer: "orm", as: "pool" })).toMatchObject({
      solutions: 724,
      scores: 800,
    });
    const lines = readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const stored = (table) => scene.db.select().from(table).orderBy(table.id).all();
    expect(stored(scores).map((score) => score.ormScore)).toEqual(
      lines.flatMap((line) => line.pred_score.flat()),
    );
    expect(stored(samples).filter((sample) => sample.isCorrect)).toHaveLength(728);
  });
});

test("scores of which none has a stored sample are all refused, with no advice to skip them", async () => {
  const scene = await createScene();
  const lines = ["a", "b"].map((id) => ({ id, prm_score: 0.5 }));
  await expect(scene.import(lines, { scorer: "prm" })).rejects.toThrow(/2 of the 2 records(?!.*skip)/s);
});
