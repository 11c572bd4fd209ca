import { expect, test } from "vitest";
import { hideAnswer } from "./hide-answer.ts";

test("the closing steps that state the answer are dropped", () => {
  const steps = ["Half of 30 is 15.", "So $\\boxed{16}$.", "That is all.\n\n# Answer\n\n16"];
  expect(hideAnswer(steps)).toEqual({ stated: "16", steps: ["Half of 30 is 15."] });
  expect(hideAnswer(["No answer here."])).toBeNull();
});

test.each([
  ["16", "12 + 4 = 16, and 16 - 4 = 12. It is 16.", "12 + 4 = [?], and [?] - 4 = 12. It is [?]."],
  ["2", "Step 2: x^2 + a_{2} + 12 + 2.5 + 0.2 = 2", "Step 2: x^2 + a_{2} + 12 + 2.5 + 0.2 = [?]"],
  ["1000", "It costs $1,000.00, not 1,000,000.", "It costs $[?], not 1,000,000."],
  ["12,500", "We get 12500.", "We get [?]."],
  ["\\frac{1}{2}", "p = \\dfrac{1} {2}", "p = [?]"],
  ["(3, -4)", "The point is (3,-4).", "The point is [?]."],
  ["90^\\circ", "It is 90 degrees.", "It is [?] degrees."],
  ["x = 5", "Dividing gives 5.", "Dividing gives [?]."],
  ["\\text{Evelyn}", "So Evelyn is fastest.", "So [?] is fastest."],
])("the answer %s is blanked where it stands alone", (answer, step, hidden) => {
  expect(hideAnswer([step, `\\boxed{${answer}}`]).steps).toEqual([hidden]);
});
