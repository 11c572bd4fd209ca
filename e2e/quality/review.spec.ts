import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { labelByApi, labelledSolutions, labelOnScreen } from "../support/labelled-solutions.ts";

/** Solutions on which `a` says step 1 and `b` says step 2. */
async function disagreeing(stepmark, count, ...others) {
  const records = labelledSolutions(stepmark).records.slice(0, count);
  await stepmark.import("p", records, "--without-labels");
  await stepmark.cli("project", "set", "p", "overlap=2", "auditShare=0");
  const people = await stepmark.add("annotator", "p", "a", "b", ...others);
  for (const firstError of [0, 1]) while (await labelByApi(people[firstError], records, () => firstError));
  return { records, people };
}

const firstErrors = (lines) =>
  lines.map(({ label }) => label.steps.findIndex((step) => step.completions[0].rating === -1));

test("a disagreement goes to a third annotator, and the export is refused until it is forced", async ({
  stepmark,
  open,
}) => {
  const { records, people } = await disagreeing(stepmark, 2, "c");
  const third = await open(people[2], "/projects/p/label");
  for (const firstError of [1, 0]) await labelOnScreen(third, people[2], records, () => firstError);
  await expect(third.getByText("All done")).toBeVisible();

  const admin = await open(await stepmark.admin(), "/projects/p/quality");
  await expect(admin.getByRole("region", { name: "Same first error" })).toContainText(
    /0%.*on 2 shared solutions/,
  );
  await expect(admin.getByText("alpha under 0.667", { exact: true })).toBeVisible();
  await expectAccessible(admin);

  await admin.getByRole("link", { name: "Import and export" }).click();
  await admin.getByLabel("Content").selectOption("training");
  await admin.getByRole("button", { name: "Export", exact: true }).click();
  await expect(admin.getByRole("alert")).toContainText("under the 0.667 that the project asks for");
  await expect(admin.getByRole("alert")).not.toContainText("--force");
  expect(await stepmark.run(["export", "--project", "p", "--training"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("--force"),
  });
  const downloading = admin.waitForEvent("download");
  await expect(admin.getByRole("link", { name: "Open Quality" })).toHaveAttribute(
    "href",
    "/projects/p/quality",
  );
  // Changed after the refusal, and still sent.
  await admin.getByLabel("Keep as").fill("forced");
  await admin.getByRole("button", { name: "Export anyway" }).click();
  expect((await downloading).suggestedFilename()).toBe("forced.jsonl");
  const text = readFileSync(await (await downloading).path(), "utf8");
  expect(
    firstErrors(
      text
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ),
  ).toEqual([1, 0]);
});

test("a reviewer works through the queue by keyboard, and the overruled annotator sees why and contests it", async ({
  stepmark,
  open,
}) => {
  const { people } = await disagreeing(stepmark, 4);
  const [reviewer] = await stepmark.add("reviewer", "p", "rev");
  const page = await open(reviewer);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const nextCase = async (left) => {
    await expect(page.getByText(`${left} to review`)).toBeVisible();
    await expect(page.getByText("Choose a verdict by its number")).toBeVisible();
  };
  await expect(page.getByRole("link", { name: "Open" })).toHaveCount(4);
  await expectAccessible(page);

  await press("Enter");
  await nextCase(4);
  const marks = (number) =>
    page.getByRole("group", { name: `Step ${number}`, exact: true }).locator(".rating");
  expect(await marks(1).evaluateAll((all) => all.map((each) => each.ariaLabel))).toEqual([
    "Negative",
    "Positive",
  ]);
  expect(await marks(2).evaluateAll((all) => all.map((each) => each.ariaLabel))).toEqual([
    "Not rated",
    "Negative",
  ]);
  await press("2", "t");
  await page.keyboard.type("Step 1 only restates the problem.");
  await expectAccessible(page);
  await press("Escape", "s");
  await page
    .getByRole("dialog", { name: "Discard your note?" })
    .getByRole("button", { name: "Go back" })
    .click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.getByRole("button", { name: "Accept" }).click();
  await nextCase(3);
  await press("o", "1", "2", "3", "Enter");
  await nextCase(2);
  await press("x", "Enter");
  await nextCase(1);
  await press("1", "g", "Enter");
  await expect(page.getByText("Nothing needs review")).toBeVisible();
  expect(firstErrors(await stepmark.export("p", "--training", "--force"))).toEqual([1, 2]);
  expect((await stepmark.json("report", "progress", "--project", "p")).states).toMatchObject({
    done: 2,
    withdrawn: 1,
    gold: 1,
  });

  const overruled = await open(people[0], "/projects/p/label");
  await overruled.getByRole("link", { name: /Feedback/ }).click();
  await expectAccessible(overruled);
  await overruled
    .getByRole("row", { name: /Step 1 Step 2 A reviewer/ })
    .getByRole("button", { name: "See why" })
    .click();
  await expect(overruled.getByRole("dialog")).toContainText("Step 1 only restates the problem.");
  await overruled.getByText("I think that the verdict is wrong").click();
  await overruled.getByLabel("Why").fill(" ");
  await overruled.keyboard.press("Enter");
  await expect(overruled.getByLabel("Why")).toHaveAccessibleDescription(/^Must not be empty/);
  await overruled.getByLabel("Why").fill("It misquotes the problem.");
  await expectAccessible(overruled);
  await overruled.keyboard.press("Escape");
  await overruled.getByRole("button", { name: "Go back" }).click();
  await overruled.getByLabel("Why").press("Enter");
  await expect(overruled.getByText("Contested")).toBeVisible();
  await page
    .getByRole("row", { name: /Contested/ })
    .getByRole("link", { name: "Open" })
    .click();
  await expect(page.getByText("Contests the verdict: “It misquotes the problem.”")).toBeVisible();
});
