import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { annotations, LABEL, press, problemOn, setUp, sums } from "./scene.ts";

test("rubric, issues, severity and outcome are all given by keyboard", async ({ stepmark, open }) => {
  const { ada } = await setUp(stepmark, sums(1), {
    protocol: "every-step",
    "everyStep.rubric": ["factuality", "validity"],
    "everyStep.issues": ["calculation", "logic", "misread"],
    "everyStep.severity": true,
    "everyStep.outcome": true,
  });
  const page = await open(ada, LABEL);
  await problemOn(page);
  await press(page, "1 3 2 ArrowDown 1 3 0");
  await expect(page.getByRole("group", { name: "Step 2 severity" })).toHaveAttribute("aria-current", "true");
  await expectAccessible(page);
  await press(page, "2 1 Enter");
  await expect(page.getByRole("group", { name: "Outcome" })).toHaveAttribute("aria-current", "true");
  await press(page, "1 Enter");
  await expect(page.getByText("All done")).toBeVisible();

  const faultless = { rating: 1, rubric: { factuality: true, validity: true } };
  const [{ steps, outcome }] = await annotations(stepmark);
  expect(outcome).toBe("correct");
  expect(steps).toEqual([
    faultless,
    {
      rating: -1,
      rubric: { factuality: true, validity: false },
      issues: ["calculation", "misread"],
      severity: "major",
    },
    faultless,
  ]);
});
