import { label, sums } from "../operations/scene.ts";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("an admin picks a level of care, sees the weights, and has the least sure verdict reviewed", async ({
  stepmark,
  open,
}) => {
  await stepmark.import("p", sums(12));
  const admin = await stepmark.admin();
  await admin.api("PATCH", "/projects/p/settings", { overlap: 3, auditShare: 0, "agreement.annotator": 0 });
  const truth = ({ problem }) => Number(/\d+/.exec(problem)) % 3;
  const [first, second, poor] = await stepmark.add("annotator", "p", "first", "second", "poor");
  for (const person of [first, second]) await label(person, 12, truth);
  await label(poor, 12, (task) => (truth(task) + 1) % 3);

  const page = await open(admin, "/projects/p/settings");
  await expect(page.getByRole("heading", { name: "Settings" })).toBeFocused();
  const careful = page.getByRole("row", { name: /Careful/ });
  await careful.getByRole("button", { name: "Use" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Use" }).click();
  await expect(careful).toContainText("In use");
  await expect(page.getByRole("heading", { name: "Level of care" })).toBeFocused();
  await expect(page.getByLabel("Consensus")).toHaveValue("weighted");

  await page.goto("/projects/p/quality");
  await expect(page.getByText("No reviewer has spot-checked this work yet.")).toBeVisible();
  await expect(page.getByRole("table", { name: "Weights" }).getByRole("row").nth(1)).toContainText("poor");
  await expectAccessible(page);
  expect(await stepmark.json("project", "review-least-sure", "p", "--count", "1")).toEqual({ sent: 1 });
  await page.getByRole("button", { name: "Review the least sure" }).click();
  await page.getByLabel("Solutions", { exact: true }).fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Sent 2 solutions to review.")).toBeVisible();
  expect(await stepmark.export("p", "--training", "--force", "--min-confidence", "0.5")).toHaveLength(9);

  await page.goto("/projects/p/solutions/1");
  await expect(page.getByText(/poor \(\d+% reliable\) said step 3/)).toBeVisible();
});
