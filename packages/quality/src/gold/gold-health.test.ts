import { expect, it } from "vitest";
import { shouldSuspend } from "./gold-health.ts";

it.each([
  [3, 3, false],
  [2, 4, false],
  [3, 4, true],
  [3, 5, true],
  [5, 10, false],
])("a gold missed by %i of %i is suspended: %s", (missed, answered, suspended) => {
  expect(shouldSuspend({ missed, answered })).toBe(suspended);
});
