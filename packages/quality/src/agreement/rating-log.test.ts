import { expect, test } from "vitest";
import { RatingLog } from "./rating-log.ts";

test("gives back the wanted people's ratings across chunks, even of a solution larger than one", () => {
  const solutions = [0, 700_000, 700_000, 1_100_000, 5].map((length, index) => [
    { labeler: 1, ratings: Array(length).fill(2) },
    { labeler: 70_000, ratings: [0, null, index % 3] },
  ]);
  const log = new RatingLog();
  for (const solution of solutions) log.add(solution);
  expect([...log.read(new Set([70_000]))]).toEqual(solutions.map(([, second]) => [second]));
});
