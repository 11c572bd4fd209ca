import { expect, expectAccessible, test } from "../support/fixtures.ts";
import {
  annotations,
  currentTask,
  expectRatings,
  LABEL,
  press,
  problemOn,
  saving,
  setUp,
  sums,
} from "./scene.ts";

test("recent work is reopened and corrected, and the task in hand waits behind it", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(2));
  const page = await open(ada, LABEL);
  const first = await problemOn(page);
  await press(page, "?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Give up");
  await expectAccessible(page);
  await press(page, "1 Escape 1 3 Enter 2 h");
  const history = page.getByRole("dialog", { name: "Your recent work" });
  await expect(history.getByRole("row").nth(1)).toContainText(/Error at step 2.*just now/);
  await expect(history).toContainText("Today: 1 solution");
  await expectAccessible(page);

  await press(page, "Enter");
  await expectRatings(page, ["Positive", "Negative"]);
  await expect(currentTask(page).locator(".step[aria-current]")).toBeFocused();
  await press(page, "2");
  await page.reload();
  expect(await problemOn(page)).toBe(first);
  await expectRatings(page, ["Positive", "Neutral"]);
  await expect(saving(page)).toHaveText("Kept in this browser");
  await press(page, "1 Enter");
  await expectRatings(page, ["Neutral"]);
  await expect(saving(page)).toHaveText("Saved");
  await expect(page.getByText("1 today · 1 corrected")).toBeVisible();
  expect(await annotations(stepmark)).toMatchObject([
    { ratings: [1, 0, 1], finish_reason: "solution", earlier_revisions: [{ finish_reason: "found_error" }] },
  ]);

  await press(page, "h");
  await expect(history).toContainText("No error (corrected)");
  await history.getByRole("button", { name: "Reopen" }).click();
  await expect(page.getByText("You are correcting earlier work.")).toBeVisible();
  const question = page.getByRole("dialog", { name: /^Discard your/ });
  await press(page, "3 w Escape Escape");
  await expect(question).toBeVisible();
  await expectAccessible(page);
  await press(page, "Escape");
  await page.getByRole("link", { name: "Account: ada" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await question.getByRole("button", { name: "Go back" }).click();
  await press(page, "Escape");
  await expectRatings(page, ["Negative"]);
  await press(page, "Escape d");
  await expectRatings(page, ["Neutral"]);
});

test("End reaches the oldest work, and Escape comes back from one's own pages", async ({
  stepmark,
  open,
}) => {
  const { ada, admin } = await setUp(stepmark, sums(4));
  const page = await open(ada, LABEL);
  const first = await problemOn(page);
  await press(page, "q");
  await page.keyboard.type("Too long\n");
  for (const done of [2, 3]) {
    await problemOn(page);
    await press(page, "3 Enter");
    await expect(page.getByText(`${done} today`)).toBeVisible();
  }
  const inHand = await problemOn(page);

  await press(page, "t");
  await expect(page.getByRole("heading", { name: "My time" })).toBeVisible();
  await press(page, "Escape");
  expect(await problemOn(page)).toBe(inHand);
  await page.getByRole("link", { name: "Account: ada" }).click();
  await page.getByLabel("New password").press("Escape");
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
  await press(page, "Escape");
  expect(await problemOn(page)).toBe(inHand);

  await press(page, "h");
  await expect(page.getByRole("button", { name: "Reopen" })).toHaveCount(3);
  await press(page, "End Enter");
  await expect(page.getByText("You gave up: Too long")).toBeVisible();
  expect(await problemOn(page)).toBe(first);

  await press(page, "2");
  await admin.api("PUT", "/projects/p/name", { name: "sums" });
  await page.reload();
  await page.getByRole("link", { name: "Go on in sums" }).click();
  await expectRatings(page, ["Neutral"]);
  await press(page, "Escape d");
  expect(await problemOn(page)).toBe(inHand);
});
