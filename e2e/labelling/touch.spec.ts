import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { annotations, expectRatings, LABEL, problemOn, problemPane, setUp, step, sums } from "./scene.ts";

test("a task is done by touch on a tablet, and by mouse at 200% zoom", async ({ stepmark, open }) => {
  const { ada } = await setUp(stepmark, sums(2, 12));
  const tablet = await open(ada, LABEL, {
    viewport: { width: 800, height: 1180 },
    hasTouch: true,
    isMobile: true,
  });
  await problemOn(tablet);
  const pad = tablet.getByRole("toolbar");
  await step(tablet, 1).getByRole("button", { name: "Neutral" }).tap();
  await pad.getByRole("button", { name: "Positive" }).tap();
  await pad.getByRole("button", { name: "Undo" }).tap();
  await pad.getByRole("button", { name: "Unsure" }).tap();
  await pad.getByRole("button", { name: "Negative" }).tap();
  await expectRatings(tablet, ["Neutral", "Negative"]);
  await expectAccessible(tablet);
  await tablet.getByRole("button", { name: "Submit" }).tap();
  await expect(tablet.locator("[data-saving]")).toHaveText("Saved");
  await tablet.close();

  const zoomed = await open(ada, LABEL, { viewport: { width: 683, height: 400 }, deviceScaleFactor: 2 });
  await zoomed.getByRole("button", { name: "Got it" }).click();
  for (let number = 1; number <= 12; number++)
    await step(zoomed, number).getByRole("button", { name: "Positive" }).click();
  await expect(problemPane(zoomed).getByText("Expected answer")).toBeInViewport();
  await expect(zoomed.getByRole("button", { name: "Submit" })).toBeInViewport({ ratio: 1 });
  expect(await zoomed.evaluate(() => document.documentElement.scrollWidth)).toBe(683);
  await expectAccessible(zoomed);
  // Enter submits, rather than press the button that was clicked last.
  await zoomed.keyboard.press("Enter");
  await expect(zoomed.getByText("All done")).toBeVisible();

  const steps = (await annotations(stepmark)).map((each) => each.steps);
  expect(steps).toContainEqual([{ rating: 0 }, { rating: -1, unsure: true }]);
  expect(steps).toContainEqual(Array(12).fill({ rating: 1 }));
});

test("at 400% zoom the page scrolls, and shows a whole step and the whole of Submit", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(1));
  const page = await open(ada, LABEL, { viewport: { width: 320, height: 256 } });
  await expect(page.getByText("New to this project?")).toBeVisible();
  for (const part of [step(page, 1), page.getByRole("button", { name: "Submit" })]) {
    await part.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

test("the expected answer is whole at 400% zoom", async ({ stepmark, open }) => {
  const { ada } = await setUp(stepmark, [{ ...sums(1)[0], ground_truth_answer: "\\frac{\\sqrt{3}}{2}" }]);
  const page = await open(ada, LABEL, { viewport: { width: 320, height: 256 }, deviceScaleFactor: 4 });
  const answer = problemPane(page).locator(".task-answer");
  await answer.scrollIntoViewIfNeeded();
  await expect(answer).toBeInViewport({ ratio: 1 });
  expect(await answer.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
});
