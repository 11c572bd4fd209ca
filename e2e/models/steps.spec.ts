import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("mapped labels measure a scorer step by step, on the command line and on the page", async ({
  stepmark,
  open,
}) => {
  const rows = [
    { question: "First?", steps: ["a1", "a2"], bad: 2, step_scores: [0.9, 0.2], subject: "logic" },
    { question: "Second?", steps: ["b1", "b2"], bad: 2, step_scores: [0.3, 0.6], subject: "algebra" },
  ];
  const flags = ["--project", "p", "--scorer", "m"];
  await stepmark.cli(
    "import",
    stepmark.file(rows),
    ...flags,
    "--field",
    "firstError=bad",
    "--count-from",
    "1",
  );
  expect(await stepmark.json("eval", "steps", ...flags)).toMatchObject({
    stepAccuracy: 0.5,
    firstErrorAccuracy: 0.5,
    macroF1: 0.5,
    auc: 0.75,
  });

  const page = await open(await stepmark.admin(), "/projects/p/models?tab=steps");
  await page.getByLabel("Break down by").selectOption("subject");
  await page.getByRole("link", { name: "Step accuracy, algebra: 2 missed of 2" }).click();
  await page.reload();
  const missed = page.getByRole("region", { name: "Missed in step accuracy: algebra" });
  await expect(missed.getByRole("row").nth(1)).toContainText("b1PositiveNegative, scored 0.3");
  await expectAccessible(page);
  await missed.getByRole("link", { name: "Second?" }).first().click();
  await expect(page).toHaveURL(/solutions\/2/);
});
