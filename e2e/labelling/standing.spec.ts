import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { currentTask, LABEL, press, problemOn, problemPane, saving, setUp, sums } from "./scene.ts";

/** Adds gold questions whose first step is the wrong one. */
async function addGold(admin, use, count, from) {
  for (const { problem, steps } of sums(count, 2, from)) {
    const verdict = { firstErrors: [0], explanation: "The **first** step is off." };
    await admin.api("POST", "/projects/p/gold", { solution: { problem, steps }, verdict, use });
  }
}

test("a candidate practises, sits the exam and is told the result before any real work", async ({
  stepmark,
  open,
}) => {
  const settings = { "screening.questions": 4, "screening.showAnswers": true };
  const { ada, admin, invite } = await setUp(stepmark, sums(2), settings);
  await addGold(admin, "practice", 1, 100);
  await addGold(admin, "screening", 4, 200);
  const page = await open(ada, LABEL);
  expect(await problemOn(page)).toBe("Sum 100:");
  await press(page, "1 3 Enter");
  await page.reload();
  await expect(page.getByText("You said: step 2. Gold says: step 1.")).toContainText(
    "The first step is off.",
  );
  await expectAccessible(page);
  await press(page, "Enter");

  await expect(currentTask(page).getByText("Your first answer to each question is final.")).toBeVisible();
  await expect(page.getByRole("button", { name: "History" })).toHaveCount(0);
  for (const [index, keys] of ["3", "1 1", "3", "3"].entries()) {
    await expect(page.getByText(`Question ${index + 1} of 4`)).toBeVisible();
    await press(page, `${keys} Enter`);
    if (index === 1) await page.reload();
  }
  const result = page.getByText("You agreed with gold on 3 of 4; 3 were needed.");
  await expect(result).toBeVisible();
  await expect(page.getByRole("link", { name: /Feedback \d+ new/ })).toHaveAttribute(
    "href",
    "/projects/p/feedback",
  );
  await expectAccessible(page);
  await press(page, "Enter");
  expect(await problemOn(page)).toMatch(/Sum [12]:/);
  await page.getByRole("link", { name: /Feedback/ }).click();
  await expect(result).toBeVisible();
  await page
    .getByRole("row", { name: /Practice/ })
    .getByRole("button")
    .click();
  await expect(page.getByRole("dialog")).toContainText("The first step is off.");

  const failing = await open(await invite("bo"), LABEL);
  await problemOn(failing);
  await failing.clock.install();
  await failing.clock.pauseAt(Date.now() + 60_000);
  await press(failing, "3 Enter");
  // The answer has arrived, but no time has passed: this is the second half of a double press.
  await expect(saving(failing)).toHaveText("Saved");
  await press(failing, "Enter");
  await failing.clock.resume();
  await expect(failing.getByText("You agreed with gold.")).toBeVisible();
  await press(failing, "Enter");
  for (let question = 1; question <= 4; question++) {
    await expect(failing.getByText(`Question ${question} of 4`)).toBeVisible();
    await press(failing, "1 1 Enter");
  }
  await expect(failing.getByRole("status")).toContainText(
    /did not pass.*agreed with gold on 0 of 4; 3 were needed/,
  );
});

test("someone who keeps missing hidden gold is warned, then paused with their tasks taken away", async ({
  stepmark,
  open,
}) => {
  const { ada, admin } = await setUp(stepmark, sums(40, 2), { "gold.share": 0.9 });
  await addGold(admin, "gold", 20, 100);
  const page = await open(ada, LABEL);
  const desk = () => ada.api("GET", "/projects/p/desk");
  for (const status of ["warned", "paused"]) {
    while ((await desk()).status !== status) {
      await problemOn(page);
      await press(page, "1 1 Enter");
      await expect(saving(page)).toHaveText("Saved");
    }
    await expect(page.getByText((await desk()).notice)).toBeVisible();
    await expect(problemPane(page)).toHaveCount(status === "warned" ? 1 : 0);
  }
  await expectAccessible(page);
});

test("a reviewer spot-checks finished work on the same screen", async ({ stepmark, open }) => {
  const { ada, invite } = await setUp(stepmark, sums(1));
  const [{ id }] = (await ada.api("POST", "/projects/p/claim", { count: 1 })).assignments;
  await ada.api("PUT", `/assignments/${id}/annotation`, {
    steps: [{ rating: -1 }],
    finishReason: "found_error",
  });
  const page = await open(await invite("rey", "reviewer"), "/projects/p/spot-check");
  await problemOn(page);
  await expect(page.getByRole("link", { name: "p", exact: true })).toHaveAttribute(
    "href",
    "/projects/p/review",
  );
  await press(page, "3 Enter");
  await expect(page.getByText("Nothing to spot-check")).toBeVisible();
  const [{ annotations }] = await stepmark.export("p", "--format", "stepmark");
  expect(annotations.map(({ kind }) => kind)).toEqual([undefined, "spot-check"]);
});
