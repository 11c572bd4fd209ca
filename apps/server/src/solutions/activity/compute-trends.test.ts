import { expect, test } from "vitest";
import { createScene, solutions } from "../../testing/scene.ts";
import { setClock } from "./testing/set-clock.ts";

const [HOUR, START] = [3_600_000, Date.parse("2024-05-01T09:00Z")];

async function trendsOf(scene) {
  await scene.refresh("trends");
  return (await scene.admin.get("~/trends")).value;
}

test("the time left follows the pace, says when there is none, and grows while nobody works", async () => {
  const scene = await createScene();
  const why = async () => (await trendsOf(scene)).timeLeft.estimate.why;
  expect(await why()).toContain("No solution is waiting");
  await scene.import(solutions(30));
  expect(await why()).toContain("Nobody has started");
  const ada = scene.person("ada");
  // A task takes a minute, so the work begins at START.
  setClock(START + 60_000);
  await ada.label(1, 9);
  expect(await why()).toContain("So far: 9 solutions");

  setClock(START + 2 * HOUR);
  await ada.label(1, 1);
  const { estimate, ...basis } = (await trendsOf(scene)).timeLeft;
  expect(basis).toEqual({ remaining: 20, overMs: 2 * HOUR, activeMs: 20 * 60_000 });
  expect(estimate).toMatchObject({ value: 4 * HOUR, n: 10 });
  // Each end is a mean count from which the ten that were seen lie 1.96 standard deviations away.
  const deviations = (ms) => (10 - (40 * HOUR) / ms) / Math.sqrt((40 * HOUR) / ms);
  expect([deviations(estimate.low), deviations(estimate.high)]).toEqual([
    expect.closeTo(-1.96),
    expect.closeTo(1.96),
  ]);

  setClock(START + 10 * HOUR);
  expect((await scene.admin.get("~/trends")).value.timeLeft.estimate.value).toBe(20 * HOUR);
  setClock(START + 8 * 24 * HOUR);
  expect(await why()).toContain("So far: 0 solutions");
});

test("every figure of the plots is the number of solutions that its link finds", async () => {
  const earlier = await createScene();
  await earlier.import(solutions(2, "old"));
  await earlier.person("old").label(0);
  const scene = await createScene();
  await scene.import(await earlier.export());
  await scene.import(solutions(6));
  const ada = scene.person("ada");
  for (const [hours, answer] of [
    [0, 2],
    [0.5, -1],
    [50, 2],
    [51, "give_up"],
  ]) {
    setClock(START + hours * HOUR);
    await ada.label(answer, 1);
  }
  const { doneOnImport, periods, ratings, firstErrors } = await trendsOf(scene);
  const count = async (query) => (await scene.admin.get(`~/solution-count?${query}`)).count;
  expect(doneOnImport).toBe(2);
  expect(periods.map(({ done }) => done)).toEqual([2, ...Array(49).fill(0), 1]);
  for (const { from, before, done } of periods)
    expect(await count(`doneFrom=${from}&doneBefore=${before}`)).toBe(done);
  expect(ratings).toEqual([
    { rating: 1, steps: 8 },
    { rating: 0, steps: 0 },
    { rating: -1, steps: 4 },
  ]);
  expect(firstErrors).toEqual([
    { firstError: -1, solutions: 1 },
    { firstError: 0, solutions: 2 },
    { firstError: 2, solutions: 2 },
  ]);
  for (const { firstError, solutions } of firstErrors)
    expect(await count(`firstError=${firstError}`)).toBe(solutions);
});
