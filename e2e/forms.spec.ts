import { setUp, sums } from "./labelling/scene.ts";
import { expect, expectAccessible, PASSWORD, test } from "./support/fixtures.ts";

/** The bad value is refused beside its field, which is unfolded and has the focus. */
async function expectRefused(page, label, value, message) {
  const scope = (await page.getByRole("dialog").count()) ? page.getByRole("dialog") : page;
  const field = scope.getByLabel(label, { exact: true });
  const folded = await field.evaluate((control) => {
    const details = control.closest("details");
    if (details) details.open = true;
    return !!details;
  });
  const before = await field.inputValue();
  if (value !== null) await field.fill(value);
  if (folded) await field.evaluate((control) => control.closest("details").removeAttribute("open"));
  await scope
    .locator("form", { has: page.getByLabel(label, { exact: true }) })
    .locator("[type=submit]")
    .click();
  await expect(field, label).toHaveAccessibleDescription(new RegExp(`^${message}`));
  await expect(field, label).toBeFocused();
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".notice[role=alert]")).toHaveCount(0);
  if (value !== null) await field.fill(before);
}

/** For each page: the button that opens a form, if any; a field; a bad value; and the start of what is said. */
const FORMS = {
  "/": [
    [null, "Name", "a/b", "Must not hold a slash"],
    [null, "Name", "P", "There is a project called"],
  ],
  "/account": [["New token", "What it is for", " ", "Must not be empty"]],
  "/projects/p/settings": [
    [null, "Pass mark", "75", "Must be at most 1"],
    [null, "Lease, in minutes", "0", "Must be more than 0"],
    [null, "Idle time, in minutes", "", "Enter a number"],
    [null, "Project threshold", "-2", "Must be at least -1"],
    [null, "Rubric", "a, a", "Must not repeat a name"],
    [null, "Steps offered", "2.5", "Must be a whole number"],
    ["Rename", "New name", "..", "Must not be only dots"],
  ],
  "/projects/p/people": [
    [null, "Names", "bo, b/o", "Must not hold a slash"],
    [null, "Names", "bo, Bo", "Bo is in the list twice"],
  ],
  "/projects/p/gold": [
    ["Promote a sample", "How many", "1.5", "Enter a whole number from 1 to 2,000"],
    ["Start a pilot", "Solutions", "0", "Enter a whole number from 1 to 2,000"],
  ],
  "/projects/p/gold/new": [[null, "Problem", "", "Fill this in"]],
  "/projects/p/data": [
    [null, "Keep as", "a/b", "Must not hold a slash"],
    [null, "Generations", "two", "Whole numbers, with commas"],
  ],
  "/projects/p/models?tab=select": [
    [null, "How many", "0", "Enter a whole number, 1 or more"],
    [null, "Share of wrong answers", "80", "Enter a number from 0 to 1"],
  ],
  "/projects/p/models?tab=held-out": [
    ["Hold out a share", "Per cent of all problems", "200", "Enter a number from 0.01 to 100"],
    ["Hold out from a file", "File", null, "Choose a file"],
  ],
  "/projects/p/label": [["Give up", "Why are you giving up?", " ", "Fill this in"]],
  "/projects/p/models?tab=runs": [
    [null, "Calls at once", "100000", "Must be at most"],
    [null, "Temperature", "-1", "Enter a number, 0 or more"],
    ["Edit the prompt", "Prompt", "Judge it.", "The judge prompt must hold"],
  ],
};

test("every form refuses a bad value beside its field, in plain words", async ({ stepmark, open }) => {
  const scored = sums(3).map((record) => ({ ...record, step_scores: [0.9, 0.2, 0.9] }));
  const { admin, ada } = await setUp(stepmark, scored, { protocol: "every-step" }, "--scorer", "prm");
  const [{ id }] = (await ada.api("POST", "/projects/p/claim", {})).assignments;
  await ada.api("PUT", `/assignments/${id}/annotation`, {
    steps: Array(3).fill({ rating: 1 }),
    finishReason: "solution",
  });
  await stepmark.cli("model", "add", "m", "--url", `${stepmark.url}/never-called/v1`, "--model", "m");
  const page = await open(admin);
  for (const [path, forms] of Object.entries(FORMS)) {
    await page.goto(path);
    for (const [button, ...refusal] of forms) {
      if (button) await page.getByRole("button", { name: button, exact: true }).click();
      await expectRefused(page, ...refusal);
      if (button) await page.keyboard.press("Escape");
    }
  }

  await page.goto("/account");
  await page.getByLabel("Current password").fill(PASSWORD);
  await expectRefused(page, "New password", "short", "Enter at least 8 characters");
  await expectRefused(page, "New password", "password123", "This password is one of the most common");
  await page.getByLabel("New password").fill("four quite unrelated words");
  await expectRefused(page, "Current password", "a wrong guess", "This is not your current password");

  const newcomer = await open(null, ada.link);
  await expectRefused(newcomer, "Password", "stepmark1", "This password is little more than");

  await page.goto("/projects/p/data");
  await page.getByText("Filters and train/test split").click();
  await page.getByLabel("First day").fill("2027-02-01");
  await expectRefused(page, "Last day", "2027-01-01", "Choose 2027-02-01 or later");
  await page.getByLabel("File", { exact: true }).setInputFiles(stepmark.file(scored));
  await page.getByLabel("Scorer").fill("a/b");
  await expect(page.getByLabel("Scorer")).toHaveAccessibleDescription(/^Must not hold a slash/);
  await page.getByLabel("Scorer").fill("ab");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.goto("/projects/p/models?tab=first-error");
  await page.getByLabel("Threshold").fill("50");
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Threshold")).toHaveAccessibleDescription(/^Enter a number from 0 to 1/);

  await page.goto("/projects/p/solutions");
  await page.getByLabel("Metadata").fill("algebra");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Metadata")).toHaveAccessibleDescription("Write it as key=value.");
  await expectAccessible(page);
});

test("an editor that was left open overwrites nothing unasked, and typed gold outlasts a change of mind", async ({
  stepmark,
  open,
}) => {
  const { admin, set } = await setUp(stepmark, sums(1));
  const page = await open(admin, "/projects/p/settings");
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  for (const [theirs, choice, stands] of [
    [0.2, "Keep theirs", "0.2"],
    [0.3, "Replace it with mine", "0.5"],
  ]) {
    await page.getByLabel("Audit share").fill("0.5");
    await set({ auditShare: theirs });
    await press("Save");
    await expect(page.getByRole("alert")).toContainText(`auditShare is now ${theirs}.`);
    await press(choice);
    await expect(page.getByRole("button", { name: "Save" }).first()).toBeDisabled();
    await expect(page.getByLabel("Audit share")).toHaveValue(stands);
  }

  await page.getByLabel("Audit share").fill("0.4");
  await page.getByRole("link", { name: "Guidelines" }).click();
  await press("Discard");
  await page.getByLabel("Guidelines in Markdown").fill("Unpublished.");
  await page.getByRole("link", { name: "Settings" }).click();
  await press("Discard");

  await page.goto("/projects/p/gold/new");
  await page.getByLabel("Problem").fill("Add.");
  await page.getByLabel("Steps").fill("Wrong.\n\nLast.");
  await press("Mark the verdict");
  await page.keyboard.press("3");
  await page.getByLabel("Explanation").fill("Because.");
  await page.getByLabel("Use as").selectOption("Practice");
  await page.getByRole("link", { name: "Back to Gold" }).click();
  await press("Go back");
  await press("Edit the text");
  await page.getByLabel("Steps").fill("First.\n\nWrong.\n\nLast.");
  await press("Mark the verdict");
  await press("Save");
  await expect(page.getByText("1 question saved")).toBeVisible();
  const stored = async () => (await admin.api("GET", "/projects/p/gold/2")).gold;
  expect(await stored()).toMatchObject({
    use: "practice",
    verdict: { firstErrors: [1], explanation: "Because." },
  });

  await page.goto("/projects/p/gold/2");
  await expect(page.getByText("Accepts step 2")).toBeVisible();
  await admin.api("PATCH", "/projects/p/gold/2", { verdict: { firstErrors: [2], explanation: "Newer." } });
  await press("Save");
  await expect(page.getByText("Nobody's status will change.")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Newer.");
  await press("Keep theirs");
  await expect(page.getByText("Accepts step 3")).toBeVisible();
  expect((await stored()).firstErrors).toEqual([2]);
});

test("a role changes only when confirmed, and an admin can be made something else again", async ({
  stepmark,
  open,
}) => {
  const { admin } = await setUp(stepmark, sums(1));
  const page = await open(admin, "/projects/p/people");
  const dialog = page.getByRole("dialog");
  const row = page.getByRole("row", { name: /^ada/ });
  await page.getByLabel("Names").fill("ada");
  await page.getByLabel("Role").selectOption("admin");
  await page.getByRole("button", { name: "Invite" }).click();
  await expect(dialog).toContainText("ada is an annotator, and would become an admin.");
  await dialog.getByRole("button", { name: "Change the role" }).click();
  await expect(dialog).toContainText("Send each person their link");
  await page.keyboard.press("Escape");
  await expect(row).toContainText("Admin");
  await row.getByRole("button", { name: "Change role" }).click();
  await dialog.getByLabel("New role").selectOption("reviewer");
  await dialog.getByRole("button", { name: "Change role" }).click();
  await expect(page.locator("tr", { hasText: "ada" })).toContainText("Reviewer");
});
