import { expect, it } from "vitest";
import { attempt, createLoop } from "./testing/loop.ts";

/** People's first errors are in the problems' names. */
async function labelled() {
  const loop = await createLoop({ "gold.share": 0 });
  await loop.import(
    [
      attempt("hit", "1 hit", 2, { step_scores: [0.9, 0.2] }),
      attempt("miss", "0 miss", 1, { step_scores: [0.6, 0.9] }),
      attempt("clean", "-1 clean", 1, { step_scores: [0.9, 0.8] }),
      attempt("unscored", "-1 unscored", 1),
    ],
    { scorer: "prm" },
  );
  await loop.person("ada").label(({ problem }) => Number.parseInt(problem, 10));
  await loop.pool([attempt("unlabelled", "unlabelled", 2, { step_scores: [0, 0] })]);
  return loop;
}
const values = ({ scorers: [{ errorAccuracy, correctAccuracy, f1 }] }) => [
  errorAccuracy.value,
  correctAccuracy.value,
  f1.value,
];

it("measures a scorer against the consensus, with a missing prediction wrong unless it is left out", async () => {
  const loop = await labelled();
  const report = await loop.firstError();
  expect(values(report)).toEqual([0.5, 0.5, 0.5]);
  expect(report).toMatchObject({ labelled: 4, flawedRightAnswers: { count: 1, share: { n: 3 } } });
  expect(report.scorers[0].best.thresholds).toEqual(
    Array.from({ length: 20 }, (_, index) => (61 + index) / 100),
  );
  expect(report.scorers[0].bins.map(({ ratedRight }) => ratedRight.value)).toEqual([
    null,
    null,
    0,
    null,
    null,
    null,
    0,
    null,
    1,
    1,
  ]);
  expect(values(await loop.firstError({ scoredOnly: "true" }))).toEqual([0.5, 1, 2 / 3]);
  expect(values(await loop.firstError({ threshold: "0.7" }))).toEqual([1, 0.5, 2 / 3]);
});

it("lists the disagreements, and shows the scores of one beside its ratings", async () => {
  const loop = await labelled();
  await loop.firstError();
  const { solutions } = await loop.admin.get("~/evaluations/first-error/solutions?disputedBy=prm");
  expect(solutions).toMatchObject([{ problem: "0 miss", firstError: 0, predicted: -1 }]);
  expect(await loop.admin.get(`~/solutions/${solutions[0].id}/scores`)).toMatchObject({
    people: { firstErrors: [0], ratings: [-1] },
    scorers: [{ name: "prm", stepScores: [0.6, 0.9], firstError: -1, prmScore: expect.closeTo(0.54, 10) }],
  });
});

it("gives the disagreements ten at a time, the most confident first, and the flawed right answers apart", async () => {
  const loop = await createLoop({ "gold.share": 0 });
  const attempts = Array.from({ length: 20 }, (_, n) =>
    attempt(`a${n}`, `P${n}`, n < 3 ? 1 : 2, { step_scores: [1 - n / 100, 1] }),
  );
  await loop.import(attempts, { scorer: "prm" });
  await loop.person("ada").label(0, 20);
  await loop.firstError();
  const page = async (query) => {
    const { solutions, next } = await loop.admin.get(`~/evaluations/first-error/solutions?${query}`);
    return [solutions.map(({ problem }) => problem), next];
  };
  const problems = attempts.map(({ problem }) => problem);
  expect(await page("disputedBy=prm")).toEqual([problems.slice(0, 10), 10]);
  expect(await page("disputedBy=prm&from=10")).toEqual([problems.slice(10), null]);
  expect(await page("")).toEqual([problems.slice(0, 3), null]);
});

it("accepts any of a gold question's verdicts, and puts scorers side by side", async () => {
  const loop = await createLoop();
  await loop.import([attempt("g", "G", 2, { gold: { first_error: [0, 1] } })], { as: "gold" });
  for (const step of [1, -1]) await loop.pool([{ id: "g", predicted_first_error: step }], `says ${step}`);
  const { scorers } = await loop.firstError();
  expect(
    scorers.map(({ scorer, errorAccuracy, disagreements }) => [scorer, errorAccuracy.value, disagreements]),
  ).toEqual([
    ["says 1", 1, 0],
    ["says -1", 0, 1],
  ]);
});

it("uses the held-out problems unless all are asked for", async () => {
  const loop = await labelled();
  await loop.holdOut([{ problem: "1 hit", unique_id: "h" }]);
  expect(values(await loop.firstError())).toEqual([1, null, null]);
  expect((await loop.firstError({ all: "true" })).labelled).toBe(4);
});
