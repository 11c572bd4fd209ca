import { expect, expectAccessible } from "../support/fixtures.ts";
import { FAULTS, test } from "./scene.ts";

test("an admin runs a judge, mends its failure, triages the pool and sees which steps are needed", async ({
  stepmark,
  model,
  open,
}) => {
  await stepmark.cli("run", "generate", "--project", "p", "--model", "m", "--samples", "2");
  const page = await open(await stepmark.admin(), "/projects/p/models?tab=runs");
  const press = (name) => page.getByRole("button", { name, exact: true }).click();

  await press("Edit the prompt");
  const prompt = page.getByRole("textbox", { name: "Prompt" });
  await prompt.fill(`${await prompt.inputValue()}\nBe strict.`);
  await press("Save");
  await press("Count the calls");
  await expect(page.getByText("12 calls for 12 solutions.")).toBeVisible();
  expect(model.requests).toHaveLength(12);

  model.script = (index) => ({ 12: FAULTS.cutOff, 13: FAULTS.hang })[index];
  await press("Start, with 12 calls");
  await expect(page.getByText("10 of 12 calls answered, 1 failed, 1,210 tokens")).toBeVisible();
  await page.getByRole("link", { name: "People" }).click();
  await expect(page.getByRole("region", { name: "Jobs" })).toContainText("10 of 12 calls answered");
  await press("Cancel");
  await expect(page.getByText("The run was cancelled.")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("row", { name: /Cancelled 1 call failed.*1 cut off/ })).toBeVisible();
  await press("Count the missing calls");
  await press("Start, with 2 calls");
  await expect(
    page.getByRole("row", { name: /Done 12 solutions scored as m-judge, counting .* 2 220/ }),
  ).toBeVisible();
  expect(model.requests.at(-1).prompt).toMatch(/Be strict\.$/);

  await press("Triage the pool");
  await page.getByLabel("Threshold").fill("50");
  await press("Count them");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("Enter a number from 0 to 1.");
  await page.getByLabel("Threshold").fill("0.5");
  await press("Count them");
  await press("Queue them");
  await expect(page.getByText("Queued 6 solutions with a risky step, and 6 drawn at random")).toBeVisible();
  await press("Close");
  await expect(page.getByRole("table", { name: "Triages by m-judge" })).toContainText(
    "None is labelled yet.",
  );

  await page.getByLabel("What to do").selectOption("necessity");
  await press("Count the calls");
  await page.getByRole("button", { name: /^Start, with/ }).click();
  await expect(page.getByRole("row", { name: /^m m Genuine 100%/ })).toBeVisible();
  await expectAccessible(page);

  await page.goto("/projects/p/solutions/1");
  await expect(page.getByRole("row", { name: /Without step 2.* Needed/ })).toBeVisible();
  await expect(page.getByRole("row", { name: /Without step 4.* Not tested/ })).toBeVisible();
});
