import { expect, expectAccessible, test } from "../support/fixtures.ts";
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
  step,
  sums,
} from "./scene.ts";

test("an annotator rates by keyboard, corrects, reloads, gives up and reaches the end of the queue", async ({
  stepmark,
  open,
}) => {
  const { ada, invite } = await setUp(stepmark, sums(6, 10));
  const bo = await invite("bo");
  const [held] = (await bo.api("POST", "/projects/p/claim", { count: 1 })).assignments;
  const page = await open(ada, LABEL);

  const first = await problemOn(page);
  await expect(problemPane(page).locator("math")).toHaveCount(2);
  await expect(page.getByText("The reference solution.")).toHaveCount(0);
  await expect(step(page, 10)).toBeInViewport({ ratio: 1 });
  await press(page, "1 1 2 1 1 1 3");
  await expect(page.getByText("Step 7: negative. Ready to submit.")).toHaveAttribute("aria-live", "polite");
  await expect(step(page, 8).getByRole("button")).toHaveCount(0);
  await expectAccessible(page);
  await press(page, "Enter");

  const second = await problemOn(page);
  await press(page, "1 3 1 2 z ArrowUp 2 Control+1 Alt+3 Enter");
  await expectRatings(page, ["Positive", "Neutral"]);
  await page.reload();
  expect(await problemOn(page)).toBe(second);
  await expectRatings(page, ["Positive", "Neutral"]);
  await expect(step(page, 3)).toHaveAttribute("aria-current", "true");
  await page.keyboard.down("Numpad1");
  await page.keyboard.down("Numpad1");
  await page.keyboard.up("Numpad1");
  await press(page, "f c");
  await page.keyboard.type("Is 3 + 1 right?");
  await press(page, "Enter r");
  await expect(step(page, 4)).toContainText(/Then \$\d+ \+ 1 = \d+\$\./);

  // All in one turn of the browser's event loop, which no typist can beat.
  await page.evaluate(() => {
    for (const key of ["3", "Enter", "2", "3", "Enter"]) {
      const code = key === "Enter" ? key : `Digit${key}`;
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, code, bubbles: true, cancelable: true }),
      );
    }
  });

  const fourth = await problemOn(page);
  await press(page, "1 q Enter");
  await expectAccessible(page);
  await page.keyboard.type("Beyond me");
  await press(page, "Enter");
  await expect(problemPane(page)).not.toContainText(fourth);
  await expect(step(page, 1)).toBeFocused();
  const fifth = await problemOn(page);
  await page.getByRole("button", { name: "Bad problem" }).click();
  await page.keyboard.type("No question is asked");
  await page.getByRole("button", { name: "Report" }).click();

  await expect(page.getByText("The rest is held by others")).toBeVisible();
  await expect(saving(page)).toHaveText("Saved");
  await expect(page.getByText("5 today")).toBeVisible();
  const all = await annotations(stepmark);
  expect(all).toHaveLength(5);
  expect(of(all, first)).toMatchObject({ ratings: [1, 1, 0, 1, 1, 1, -1], finish_reason: "found_error" });
  expect(of(all, second).steps).toEqual([
    { rating: 1 },
    { rating: 0 },
    { rating: 1 },
    { rating: -1, unsure: true, comment: "Is 3 + 1 right?" },
  ]);
  expect(all.map(({ ratings }) => ratings)).toContainEqual([0, -1]);
  expect(of(all, fourth)).toMatchObject({ ratings: [1], finish_reason: "give_up", reason: "Beyond me" });
  expect(of(all, fifth)).toMatchObject({ finish_reason: "bad_problem", reason: "No question is asked" });

  await bo.api("PUT", `/assignments/${held.id}/annotation`, {
    steps: [{ rating: -1 }],
    finishReason: "found_error",
  });
  await expect(page.getByText("All done")).toBeVisible();
  await expectAccessible(page);
});

test("alternatives are rated and a correct step is written, where the project asks for both", async ({
  stepmark,
  open,
}) => {
  const steps = ["Two threes are $5$.", "So it is $5$."].map((text, index) => ({
    text,
    alternatives: [`Guess ${index}a`, `Guess ${index}b`],
  }));
  const settings = { "require.alternatives": true, "require.writtenStep": true };
  const { ada } = await setUp(stepmark, [{ problem: "Product 1: double three.", steps }], settings);
  const page = await open(ada, LABEL);
  await problemOn(page);
  await expect(page.getByText("Guess 0a")).toHaveCount(0);
  await press(page, "3 Enter");
  await expect(page.getByText("2 alternatives left to rate")).toBeVisible();
  await press(page, "3 2 Enter");
  await page.keyboard.type("$2 \\cdot 3 = 6$");
  await expect(page.getByRole("region", { name: "Written step 1" }).locator("math")).toContainText("2⋅3=6");
  await expectAccessible(page);
  await press(page, "Enter Enter");
  await expect(page.getByText("All done")).toBeVisible();

  const [{ label }] = await stepmark.export("p");
  expect(label.steps).toMatchObject([
    {
      completions: [{ rating: -1 }, { text: "Guess 0a", rating: -1 }, { text: "Guess 0b", rating: 0 }],
      human_completion: { text: "$2 \\cdot 3 = 6$" },
    },
  ]);
});

test("a comment on a step after the error is kept, and PRM800K's steps still end at the error", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(1));
  const page = await open(ada, LABEL);
  await problemOn(page);
  await press(page, "3 ArrowDown c x Enter Enter");
  await expect(page.getByText("All done")).toBeVisible();
  expect((await annotations(stepmark))[0].steps).toEqual([{ rating: -1 }, { rating: null, comment: "x" }]);
  expect((await stepmark.export("p"))[0].label.steps).toHaveLength(1);
});

test("a formula wider than the screen is accessible, and the day's count leads to one's time", async ({
  stepmark,
  open,
}) => {
  const wide = `$$\\frac{${Array.from({ length: 80 }, (_, n) => `x_{${n}}`).join(" + ")}}{80}$$`;
  const { ada } = await setUp(stepmark, [{ problem: `Mean 1: simplify ${wide}`, steps: [wide, "Done."] }]);
  const page = await open(ada, LABEL);
  await expect(step(page, 1).locator("math")).toHaveCount(1);
  const scrolls = (all) => all.some((each) => each.tabIndex === 0 && each.scrollWidth > 2 * each.clientWidth);
  await expect.poll(() => step(page, 1).locator("*").evaluateAll(scrolls)).toBe(true);
  await expectAccessible(page);
  await page.getByRole("link", { name: "0 today" }).click();
  await expect(page).toHaveURL(/\/projects\/p\/my-time$/);
});
