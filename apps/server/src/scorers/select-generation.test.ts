import { expect, it } from "vitest";
import { queueGeneration } from "./queue-generation.ts";
import { attempt, createLoop } from "./testing/loop.ts";

const POOL = [
  attempt("a-right", "A", 1, { step_scores: [1, 0.99] }),
  attempt("a-sly", "A", 2, { step_scores: [0.9, 0.9] }),
  attempt("a-poor", "A", 3, { step_scores: [0.9, 0.1] }),
  attempt("b-right", "B", 1, { step_scores: [0.7, 0.7] }),
  attempt("b-sly", "B", 2, { step_scores: [0.6, 1] }),
  attempt("b-poor", "B", 3, { step_scores: [0, 0.2] }),
];

async function pooled(settings = {}) {
  const loop = await createLoop(settings);
  await loop.pool(POOL);
  return loop;
}

it.each([
  [{ count: 2, wrongShare: 1 }, ["a-sly", "b-sly"]],
  [{ count: 2, wrongShare: 0.5 }, ["a-right", "a-sly"]],
  [{ count: 1, wrongShare: 1, reduce: "last" }, ["b-sly"]],
  [{ count: 1, wrongShare: 0, perProblem: true }, ["a-right", "b-sly"]],
  // The products are 0.99, 0.81, 0.09, 0.49, 0.6 and 0.
  [{ count: 2, method: "least-sure" }, ["b-right", "b-sly"]],
  [{ count: 1, method: "least-sure", perProblem: true }, ["a-sly", "b-right"]],
  [{ count: 1, method: "least-sure", threshold: 0.1 }, ["a-poor"]],
  [{ count: 5 }, ["a-right", "a-sly", "a-poor", "b-sly", "b-poor"]],
])("selects with %j", async (options, expected) => {
  const loop = await pooled();
  expect(await loop.select(options)).toMatchObject({
    generation: 1,
    solutions: expected.length,
    candidates: 6,
  });
  expect(await loop.generation(1)).toEqual(expected);
});

it("reads an ORM's logits as chances to find the least sure, and refuses a scorer that gives no chances", async () => {
  const loop = await createLoop();
  await loop.pool([-3, -0.1, 0.5, 4].map((score) => attempt(`s${score}`, "A", 2, { orm_score: score })));
  await loop.pool([attempt("bare", "B", 2, { predicted_first_error: 1 })], "judge");
  await loop.select({ count: 1, method: "least-sure" });
  expect(await loop.generation(1)).toEqual(["s-0.1"]);
  await expect(loop.select({ count: 1, method: "least-sure", scorer: "judge" })).rejects.toThrow(
    "only a first error",
  );
});

it("keeps to a sample's metadata, or its problem's, and refuses a filter that nothing has", async () => {
  const loop = await createLoop();
  const made = (id, problem, metadata) => attempt(id, problem, 2, { metadata, prm_score: 0.5 });
  await loop.import([{ problem: "C", answer: "1", level: 5 }], { as: "pool" });
  await loop.pool([
    made("a", "A", { level: 4, generator: "x" }),
    made("b", "A", { level: 4, generator: "y" }),
    made("c", "C", { generator: "x" }),
    made("d", "D", { level: 1, generator: "x" }),
  ]);
  const metadata = { level: ["4", "5"], generator: ["x"] };
  expect(await loop.select({ count: 9, metadata })).toMatchObject({ candidates: 2 });
  expect(await loop.generation(1)).toEqual(["a", "c"]);
  expect((await loop.summary()).generations[0].method).toContain("where level is 4 or 5 and generator is x");
  expect(await loop.select({ count: 9, metadata })).toMatchObject({ generation: null });
  await expect(loop.select({ count: 9, metadata: { Level: ["4"] } })).rejects.toThrow("Level is 4");
});

it("previews without queueing anything", async () => {
  const loop = await pooled();
  expect(await loop.select({ count: 1, dryRun: true })).toMatchObject({
    generation: 1,
    preview: [{ problem: "A", score: expect.closeTo(0.81, 10), isCorrect: false }],
  });
  expect(await loop.summary()).toMatchObject({ pool: 6, generations: [] });
});

it("gives two selections at once different solutions and numbers, and none once the pool is empty", async () => {
  const loop = await pooled();
  const both = await Promise.all([loop.select({ count: 3 }), loop.select({ count: 3 })]);
  expect(both.map(({ generation, solutions }) => [generation, solutions])).toEqual([
    [1, 3],
    [2, 3],
  ]);
  expect(await loop.select({ count: 3 })).toMatchObject({ generation: null, solutions: 0 });
});

it("does not queue a solution again while its first move is pending", async () => {
  const loop = await pooled();
  const queue = (ids) => queueGeneration(loop.db, loop.project(), "test", { ids, method: "by hand" });
  expect([queue([1, 2]), queue([2, 3, 999]), queue([3])]).toEqual([
    { generation: 1, solutions: 2 },
    { generation: 2, solutions: 1 },
    { generation: null, solutions: 0 },
  ]);
});

it("numbers on from the generations that came in a file", async () => {
  const loop = await pooled();
  await loop.import([attempt("old", "C", 1, { generation: 7 })]);
  expect((await loop.select({ count: 1 })).generation).toBe(8);
});

it("keeps the order of scores too small for a float, and ranks by ORM where there is no PRM", async () => {
  const loop = await createLoop();
  const long = (id, score) => ({
    id,
    problem: "A",
    steps: Array(400).fill(id),
    step_scores: Array(400).fill(score),
    is_correct: false,
  });
  await loop.pool([long("lower", 0.01), long("higher", 0.02)]);
  await loop.pool(
    [attempt("low", "B", 2, { orm_score: -3 }), attempt("high", "B", 3, { orm_score: -1 })],
    "orm",
  );
  await loop.select({ count: 1 });
  await loop.select({ count: 1, scorer: "orm" });
  expect([await loop.generation(1), await loop.generation(2)]).toEqual([["higher"], ["high"]]);
});

it("grades by an expected answer that came after the solutions", async () => {
  const loop = await createLoop();
  await loop.pool(POOL.map(({ ground_truth_answer: _, ...line }) => line));
  expect((await loop.select({ count: 9, wrongShare: 1 })).solutions).toBe(0);
  await loop.import([{ problem: "A", answer: "1", unique_id: "A" }]);
  await loop.select({ count: 9, wrongShare: 1 });
  expect(await loop.generation(1)).toEqual(["a-sly", "a-poor"]);
});

it("samples uniformly without a scorer, the same way for the same seed", async () => {
  const loop = await pooled();
  const draw = async (seed) =>
    (await loop.select({ method: "uniform", scorer: undefined, count: 1, seed, dryRun: true })).preview[0].id;
  const drawn = [];
  for (let seed = 0; seed < 40; seed++) drawn.push(await draw(seed));
  expect(new Set(drawn).size).toBe(6);
  expect(await draw(3)).toBe(drawn[3]);
  await expect(loop.select({ scorer: undefined, count: 1 })).rejects.toThrow("needs a scorer");
});

it("counts the errors that the scorer missed, and relabels its strongest dispute in a new round", async () => {
  const loop = await pooled({ secondLook: false });
  const ada = loop.person("ada");
  await loop.select({ count: 4, wrongShare: 1 });
  await ada.label(({ steps }) => (steps[0].text.includes("b-") ? 0 : 1));
  expect((await loop.summary()).generations).toMatchObject([
    { number: 1, scorer: "prm", labelled: 4, withError: 4, missed: 2, missedShare: { value: 0.5, n: 4 } },
  ]);
  expect(
    (await loop.export()).map((line) => [line.generation, line.question.pre_generated_verifier_score]),
  ).toEqual([0.81, 0.09, 0.6, 0].map((score) => [1, expect.closeTo(score, 10)]));

  await loop.select({ method: "disagreement", count: 1 });
  expect((await ada.label(-1)).map(({ steps }) => steps[0].text)).toEqual(["Try a-sly."]);
  expect((await loop.summary()).generations[0]).toMatchObject({ number: 2, labelled: 1, withError: 0 });
});

it.each([
  ["chances", [0.2, 0.5, 0.9], 2],
  ["logits", [-0.1, 0, 0.2, 0.4, 3], 4],
])("counts the errors that an ORM of %s missed", async (_, ormScores, missed) => {
  const loop = await createLoop();
  await loop.pool(ormScores.map((score) => attempt(`s${score}`, "A", 2, { orm_score: score })));
  await loop.select({ count: ormScores.length });
  await loop.person("ada").label(0);
  expect((await loop.summary()).generations).toMatchObject([{ withError: ormScores.length, missed }]);
});
