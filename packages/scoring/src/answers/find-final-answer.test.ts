import { expect, it } from "vitest";
import { findFinalAnswer } from "./find-final-answer.ts";

it.each([
  ["So it is 8.\n\n# Answer\n\n8", "8"],
  ["# Answer\n\n$\\frac{2}{3}$", "\\frac{2}{3}"],
  ["We had \\boxed{3}.\n\n# Answer\n\n4", "4"],
  ["### Final Answer\n\nThe area is\n\n\\[ \\boxed{12} \\]", "12"],
  ["3 + 4 = 7\n#### 1,007\n", "1,007"],
  ["#### Step 2\nSo we get \\boxed{6}.", "6"],
  ["First \\boxed{1}, but in the end $\\boxed{\\frac{a}{b^{2}}}$.", "\\frac{a}{b^{2}}"],
  ["\\boxed{\\left\\{ 1 \\right.}", "\\left\\{ 1 \\right."],
  ["It is $\\boxed 7$.", "7"],
  ["The roots are $\\boxed{2}$ and $\\boxed{5}$.", "2, 5"],
  ["The answer is: 42", "42"],
  ["So the answer is 2.5. That was easy.", "2.5"],
  ["The final answer is $x + 1$. I hope it is correct.", "x + 1"],
  ["Thus the answer is \\(\\sqrt{2}\\).", "\\sqrt{2}"],
  ["the answer is\n\\[\n3\\pi\n\\]", "3\\pi"],
  ["The answer is **$18**.", "$18"],
  ["**Answer:** (B)", "(B)"],
  ["The answer is 3. No wait, the answer is 4.", "4"],
])("finds the answer in %j", (text, answer) => {
  expect(findFinalAnswer(text)).toBe(answer);
});

it.each([
  "",
  "Then 3 + 4 = 7.",
  "It is \\boxed{\\frac{1}{",
  "Put it in \\boxed{}.",
  "# Answer\n\n",
  "#### Step 4",
  "The answer is not 5.",
  "The answer isn't clear.",
])("finds none in %j", (text) => {
  expect(findFinalAnswer(text)).toBeNull();
});
