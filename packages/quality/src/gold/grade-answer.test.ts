import { expect, it } from "vitest";
import { agreesWithGold } from "./grade-answer.ts";

it.each([
  ["any of the acceptable first errors", { firstErrors: [1, 2] }, [2], true],
  ["no error, where that is acceptable", { firstErrors: [-1, 2] }, [], true],
  ["a neighbouring step", { firstErrors: [1] }, [2], false],
  ["later errors, where the gold does not list them", { firstErrors: [1] }, [1, 3], true],
  ["all the wrong steps", { firstErrors: [1], negativeSteps: [1, 3, 10] }, [1, 3, 10], true],
  ["a later wrong step missed", { firstErrors: [1], negativeSteps: [1, 3] }, [1], false],
  ["a sound step blamed", { firstErrors: [1], negativeSteps: [1] }, [1, 2], false],
  [
    "the later of two acceptable first errors",
    { firstErrors: [1, 2], negativeSteps: [1, 2, 4] },
    [2, 4],
    true,
  ],
])("grades %s", (_, gold, negativeSteps, agrees) => {
  expect(agreesWithGold({ firstError: negativeSteps[0] ?? -1, negativeSteps }, gold)).toBe(agrees);
});

it("counts giving up as a miss, even where no error is right", () => {
  expect(agreesWithGold({ firstError: null, negativeSteps: [] }, { firstErrors: [-1] })).toBe(false);
});
