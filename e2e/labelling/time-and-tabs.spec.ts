import { expect, test } from "../support/fixtures.ts";
import {
  annotations,
  expectRatings,
  LABEL,
  of,
  press,
  problemOn,
  problemPane,
  saving,
  setUp,
  sums,
} from "./scene.ts";

const MINUTE = 60_000;
const minutesOf = (annotation) => Math.floor(annotation.active_ms / MINUTE);

test("time counts for the task on screen until the idle limit, and never in two tabs", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(3), { idleMinutes: 5 });
  const page = await open(ada, "/account");
  const context = page.context();
  // As on a LAN over plain HTTP.
  await context.addInitScript(() => {
    delete Navigator.prototype.locks;
    delete Crypto.prototype.randomUUID;
  });
  await context.clock.install();
  await page.goto(LABEL);
  const first = await problemOn(page);
  await context.clock.fastForward(2 * MINUTE);
  await press(page, "1");
  await context.clock.fastForward(20 * MINUTE);
  await press(page, "3 Enter");

  const second = await problemOn(page);
  await press(page, "2");
  const other = await context.newPage();
  await other.goto(LABEL);
  await expect(page.getByText("Labelling has moved to another tab")).toBeVisible();
  await expectRatings(other, ["Neutral"]);
  await context.clock.fastForward(3 * MINUTE);
  await press(other, "3 Enter 1");
  const third = await problemOn(other);

  await page.getByRole("button", { name: "Continue here" }).click();
  await expect(problemPane(other)).toHaveCount(0);
  expect(await problemOn(page)).toBe(third);
  await expectRatings(page, ["Positive"]);
  await press(page, "1 1 Enter");
  await expect(page.getByText("All done")).toBeVisible();
  await expect(page.getByText(/3 today · 10 min/)).toBeVisible();

  const all = await annotations(stepmark);
  expect([first, second, third].map((start) => minutesOf(of(all, start)))).toEqual([7, 3, 0]);
  expect(all.filter((each) => each.earlier_revisions)).toEqual([]);
});

test("input keeps a lease, idleness loses it, and the ratings still count afterwards", async ({
  stepmark,
  open,
}) => {
  const { ada, invite } = await setUp(stepmark, sums(1), { leaseMinutes: 0.05 });
  const bo = await invite("bo");
  const offered = async () => (await bo.api("POST", "/projects/p/claim", { count: 1 })).assignments.length;
  const page = await open(ada, LABEL);
  await problemOn(page);
  for (let move = 0; move < 9; move++) {
    await page.mouse.move(500 + move, 600);
    await page.waitForTimeout(500);
  }
  expect(await offered()).toBe(0);

  await press(page, "2");
  await expect.poll(offered).toBe(1);
  await page.reload();
  await expectRatings(page, ["Neutral"]);
  await press(page, "3 Enter");
  await expect(saving(page)).toHaveText("Saved");
  expect(await annotations(stepmark)).toMatchObject([{ ratings: [0, -1] }]);
});
