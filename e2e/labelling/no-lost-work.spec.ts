import { expect, expectAccessible, PASSWORD, test } from "../support/fixtures.ts";
import {
  annotations,
  expectRatings,
  LABEL,
  of,
  press,
  problemOn,
  saving,
  setUp,
  step,
  sums,
} from "./scene.ts";

test("work done offline survives closing the tab, and work done during a restart is sent after it", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(5));
  const page = await open(ada, LABEL);
  const first = await problemOn(page);
  await press(page, "2");
  await expect(saving(page)).toHaveText("Saved");
  const [{ draft }] = (await ada.api("POST", "/projects/p/claim", { count: 1 })).assignments;
  expect(draft).toMatchObject({ steps: [{ rating: 0 }], cursor: 1 });

  const context = page.context();
  await context.setOffline(true);
  await press(page, "1");
  await expect(saving(page)).toHaveText("Offline: ratings kept in this browser");
  await press(page, "t");
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  await press(page, "Escape");
  await expectRatings(page, ["Neutral", "Positive"]);
  await press(page, "g");
  await expect(page.getByRole("dialog")).toContainText("Version 1");
  await press(page, "g 1 Enter 3 Enter 1 3 Enter");
  await expect(saving(page)).toHaveText("Offline: 3 submits kept in this browser");
  await expect(page.getByText("Waiting for the server")).toBeVisible();
  await expect(page.getByText("3 today")).toBeVisible();
  await expectAccessible(page);
  await page.close();

  await context.setOffline(false);
  const later = await context.newPage();
  await later.goto(LABEL);
  await problemOn(later);
  await expect(saving(later)).toHaveText("Saved");
  await stepmark.stop("SIGKILL");
  await press(later, "2 3 Enter");
  await expect(saving(later)).toHaveText("Offline: 1 submit kept in this browser");
  await stepmark.start();
  await expect(saving(later)).toHaveText("Saved");
  await expect(later.getByText("4 today")).toBeVisible();

  const all = await annotations(stepmark);
  expect(all.map(({ ratings }) => ratings.join()).sort()).toEqual(["-1", "0,-1", "0,1,1", "1,-1"]);
  expect(of(all, first).ratings).toEqual([0, 1, 1]);
  expect(all.filter((each) => each.earlier_revisions)).toEqual([]);
});

test("an ended sign-in asks for the password and keeps the work, which another browser can take up", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(2));
  const page = await open(ada, LABEL);
  await problemOn(page);
  const signIn = (await ada.api("GET", "/me/credentials")).find(({ kind }) => kind === "sign-in");
  await page.context().setOffline(true);
  await press(page, "3 Enter 2");
  await ada.api("DELETE", `/me/credentials/${signIn.id}`);
  await page.context().setOffline(false);
  await expect(page.getByRole("dialog", { name: "Sign in again" })).toBeVisible();
  await expect(saving(page)).toHaveText("Signed out: 1 submit kept in this browser");
  await press(page, "1");
  await expectRatings(page, ["Neutral", "Positive"]);
  await expect(page.getByLabel("Password")).toBeEmpty();
  await expectAccessible(page);
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Enter");
  await expect(saving(page)).toHaveText("Saved");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expectRatings(page, ["Neutral", "Positive"]);
  expect(await annotations(stepmark)).toMatchObject([{ ratings: [-1] }]);

  const elsewhere = await open(ada, LABEL);
  await expectRatings(elsewhere, ["Neutral", "Positive"]);
  await expect(step(elsewhere, 3)).toHaveAttribute("aria-current", "true");

  await press(elsewhere, "3");
  await expect(saving(elsewhere)).toHaveText("Saved");
  await press(page, "ArrowUp");
  await expect(page.getByRole("row", { name: "Step 3 Negative Not rated" })).toBeVisible();
  await page.getByRole("button", { name: "Go on with the saved one" }).click();
  await expectRatings(page, ["Neutral", "Positive", "Negative"]);

  await press(page, "ArrowUp ArrowUp 1");
  await expect(saving(page)).toHaveText("Saved");
  await elsewhere.context().setOffline(true);
  await press(elsewhere, "Enter");
  await elsewhere.context().setOffline(false);
  await elsewhere.getByRole("button", { name: "Keep the saved one" }).click();
  await expectRatings(elsewhere, ["Positive", "Positive", "Negative"]);
});

test("a task that was submitted in another browser is replaced only by choice", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(2));
  const [stale, other] = [await open(ada, LABEL), await open(ada, LABEL)];
  const [first] = [await problemOn(stale), await problemOn(other)];
  await press(other, "1 3 w B Enter Enter 1 1 1 Enter");
  await expect(other.getByText("All done")).toBeVisible();
  await stale.context().setOffline(true);
  await press(stale, "3 Enter 2 3 Enter");
  await stale.context().setOffline(false);

  const conflicts = stale.getByRole("alert");
  await expect(conflicts).toHaveCount(2);
  await stale.reload();
  await expect(
    conflicts.first().getByRole("row", { name: "Step 2 Negative; written step “B” Not rated" }),
  ).toBeVisible();
  await expectAccessible(stale);
  await conflicts.last().getByRole("button", { name: "Replace it with this one" }).click();
  await expect(conflicts).toHaveCount(1);
  await conflicts.getByRole("button", { name: "Keep the saved one" }).click();
  await expect(saving(stale)).toHaveText("Saved");
  const all = await annotations(stepmark);
  expect(of(all, first).steps).toEqual([{ rating: 1 }, { rating: -1, written: "B" }]);
  expect(all.map(({ ratings }) => ratings.join()).sort()).toEqual(["0,-1", "1,-1"]);
});

test("a refused submit is shown, outlasts a reload, and is edited", async ({ stepmark, open }) => {
  const { ada, set } = await setUp(stepmark, sums(2));
  const page = await open(ada, LABEL);
  const refused = await problemOn(page);
  await set({ "require.writtenStep": true });
  await press(page, "1 3 Enter");
  await expect(page.getByRole("alert")).toContainText("Step 2 needs a correct step written in its place.");
  await page.reload();
  await expect(saving(page)).toHaveText("1 submit refused");
  expect(await problemOn(page)).not.toBe(refused);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Edit" }).click();
  await expectRatings(page, ["Positive", "Negative"]);
  await press(page, "w");
  await page.keyboard.type("Better");
  await press(page, "Enter Enter");
  await expect(saving(page)).toHaveText("Saved");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(of(await annotations(stepmark), refused).steps).toEqual([
    { rating: 1 },
    { rating: -1, written: "Better" },
  ]);
});

test("a submit that a closed tab left queued is sent from any page", async ({ stepmark, open }) => {
  const { ada } = await setUp(stepmark, sums(2));
  const page = await open(ada, LABEL);
  await problemOn(page);
  await page.context().setOffline(true);
  await press(page, "3 Enter");
  await expect(saving(page)).toHaveText("Offline: 1 submit kept in this browser");
  await page.close();
  await page.context().setOffline(false);
  await (await page.context().newPage()).goto("/projects/p/my-time");
  await expect.poll(() => ada.api("GET", "/projects/p/history")).toHaveLength(1);
});
