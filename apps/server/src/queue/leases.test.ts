import { expect, test } from "vitest";
import { setClock } from "../solutions/activity/testing/set-clock.ts";
import { team } from "../testing/team.ts";

test.each([
  [-20, 0],
  [20, 0],
  [31, 1],
  [-24 * 60, 1],
])("after the clock has moved by %i minutes, %i lease of 30 minutes has lapsed", async (minutes, lapsed) => {
  const { scene, a, b } = await team("ab");
  await a.claim();
  setClock(Date.now() + minutes * 60_000);
  expect((await scene.admin.get("~/progress")).leased).toBe(1 - lapsed);
  expect((await b.claim()).assignments).toHaveLength(lapsed);
});
