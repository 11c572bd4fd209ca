import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { label, submit, sums } from "./scene.ts";

test("an admin goes from a plot to its solutions, reads one, searches, and changes many", async ({
  stepmark,
  open,
}) => {
  await stepmark.import("sums", sums(130));
  const admin = await stepmark.admin();
  await admin.api("PATCH", "/projects/sums/settings", { auditShare: 0 });
  const [ada] = await stepmark.add("annotator", "sums", "ada");
  const [first] = await label(ada, "sums", [1, 2, ...Array(10).fill(-1)]);
  await submit(ada, first, 2, { comment: "The sum is off." });

  const page = await open(admin, "/projects/sums");
  await expect(page.getByRole("region", { name: "Time left" })).toContainText(
    "for 118 solutions, at the pace of 12",
  );
  const plot = page.getByRole("img", { name: "First errors: 2 in step 3" });
  await expect(plot.locator("svg")).toBeVisible();
  await expectAccessible(page);
  await plot.locator("a").last().click();
  await expect(page.getByRole("heading", { name: "2 solutions" })).toBeVisible();

  await page.getByRole("link", { name: "Solution 1:" }).click();
  await expect(page.getByText("The verdict is step 3, given by one annotator.")).toBeVisible();
  await expect(page.getByText(/Found an error in step 2.*revision 1 of 2/)).toBeVisible();
  await expect(page.getByText("The sum is off.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "parity=even" }).click();
  await expect(page.getByRole("heading", { name: "65 solutions" })).toBeVisible();
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByRole("link", { name: /^Solution \d+:/ })).toHaveCount(15);
  await page.getByRole("button", { name: "Select all 65" }).click();
  await expectAccessible(page);
  await page
    .getByLabel(/^Select solution/)
    .last()
    .uncheck();
  await expect(page.getByText("Selected: 64")).toBeVisible();
  await page.getByRole("button", { name: "Relabel" }).click();
  await expect(page.getByText("This passes over 58 of the 64.")).toBeVisible();
  await page.getByRole("button", { name: "Relabel 6 solutions" }).click();
  await expect(page.getByText("Opened a new round for 6 solutions.")).toBeVisible();

  await page.getByRole("button", { name: "Clear filters" }).click();
  await page.getByLabel("State").selectOption("Done");
  await page.getByRole("searchbox").fill("22");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/state=done/);
  await page.reload();
  await expect(page.getByText("Step 3: That makes 22 exactly.")).toBeVisible();
  await page.getByLabel("Select solution 12").check();
  await page.getByRole("button", { name: "Promote to gold" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Promote to gold" }).click();
  await expect(page.getByText("No solution matches")).toBeVisible();
  expect((await admin.api("GET", "/projects/sums/progress")).states).toMatchObject({
    gold: 1,
    done: 5,
    queued: 124,
  });
});
