import { expect, it } from "vitest";
import { attempt, createLoop } from "./testing/loop.ts";

const accuracies = ({ curves }) =>
  Object.fromEntries(
    Object.entries(curves).map(([name, points]) => [name, points.map(({ accuracy }) => accuracy)]),
  );

/** In A the scorer prefers the wrong answer and the vote is right. In B it is the other way round. */
async function sampled() {
  const loop = await createLoop();
  const lines = [
    attempt("a1", "A", "1.0", { prm_score: 0.5 }),
    attempt("a2", "A", "\\frac{2}{2}", { prm_score: 0.5 }),
    attempt("a3", "A", 7, { prm_score: 0.9 }),
    attempt("b1", "B", 1, { prm_score: 0.9 }),
    attempt("b2", "B", 5, { prm_score: 0.1 }),
    { ...attempt("b2", "B", 5, { prm_score: 0.1 }), id: "b2-again" },
  ];
  await loop.pool(
    lines.map(({ ground_truth_answer: _, ...line }, index) => ({ ...line, metadata: { index } })),
  );
  await loop.pool([attempt("other", "C", 1, { orm_score: 1 })], "other");
  return loop;
}
const PROBLEMS = ["A", "B"].map((problem, level) => ({ problem, answer: "1", unique_id: problem, level }));

it("votes over equal answers found in the text, counts repeats, and grades once the answers are known", async () => {
  const loop = await sampled();
  expect(await loop.bestOfN({ scorer: "prm" })).toMatchObject({
    problems: 0,
    ungradedProblems: 2,
    curves: {},
  });

  await loop.import(PROBLEMS);
  const report = await loop.bestOfN({ scorer: "prm", n: "3", by: "level" });
  expect(report).toMatchObject({ scope: "all", problems: 2, samples: 6, keys: ["level"] });
  expect(report.breakdown.map(accuracies)).toEqual([
    { prm: [0], majority: [1], weighted: [1], oracle: [1] },
    { prm: [1], majority: [0], weighted: [1], oracle: [1] },
  ]);
});

it("uses the held-out problems unless all are asked for", async () => {
  const loop = await sampled();
  await loop.import(PROBLEMS);
  await loop.holdOut(PROBLEMS.slice(1));
  const held = await loop.bestOfN({ scorer: "prm", n: "3" });
  const all = await loop.bestOfN({ scorer: "prm", n: "3", all: "true" });
  expect([held.scope, accuracies(held).prm, all.scope, accuracies(all).prm]).toEqual([
    "held-out",
    [1],
    "all",
    [0.5],
  ]);
});
