import { expect, test } from "vitest";
import { createScene } from "../../testing/scene.ts";
import { readList, storeLists } from "./report-lists.ts";

test("any stretch of a stored list is that slice of it, and storing again leaves nothing of the old", async () => {
  const scene = await createScene();
  const [one, other] = ["one", "other"].map((report) => ({ projectId: scene.project().id, report }));
  const long = Array.from({ length: 1250 }, (_, index) => [index, null]);
  storeLists(scene.db, one, { long, short: [1] });
  storeLists(scene.db, other, { long: [2] });
  for (const from of [0, 1, 489, 490, 499, 500, 1000, 1249, 1250, 9000])
    for (const count of [1, 11, 500, 501])
      expect(readList(scene.db, one, "long", from, count)).toEqual(long.slice(from, from + count));
  expect(readList(scene.db, one, "long")).toEqual(long);

  storeLists(scene.db, one, { long: [3] });
  expect(["long", "short"].map((list) => readList(scene.db, one, list))).toEqual([[3], []]);
  expect(readList(scene.db, other, "long")).toEqual([2]);
});
