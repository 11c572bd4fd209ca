import { expect, it } from "vitest";
import { chooseHeldOut, selectUniform } from "./select-uniform.ts";

const ids = Array.from({ length: 20 }, (_, id) => id);

it("draws each row equally often", () => {
  const rows = ids.map((id) => ({ id }));
  const drawn = ids.map(() => 0);
  for (let seed = 0; seed < 4000; seed++)
    for (const { id } of selectUniform(rows, { count: 5, seed })) drawn[id]++;
  // Each count has a mean of 1,000 and a standard deviation of 27.
  expect(Math.max(...drawn.map((count) => Math.abs(count - 1000)))).toBeLessThan(100);
});

it("holds out the same problems in any order, and others with another seed", () => {
  const chosen = chooseHeldOut(ids, { share: 0.25, seed: 1 });
  expect(chosen).toHaveLength(5);
  expect(chooseHeldOut([...ids.toReversed(), ...ids], { share: 0.25, seed: 1 })).toEqual(chosen);
  expect(chooseHeldOut(ids, { share: 0.25, seed: 2 })).not.toEqual(chosen);
});

it("keeps held-out problems when the share grows", () => {
  const [none, few, all] = [0, 0.1, 1].map((share) => chooseHeldOut(ids, { share, seed: 1 }));
  expect([none, few, all.length]).toEqual([[], all.slice(0, 2), 20]);
});
