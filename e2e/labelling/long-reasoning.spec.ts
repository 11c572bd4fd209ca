import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { annotations, LABEL, press, problemOn, setUp, step } from "./scene.ts";

const thoughts = Array.from({ length: 58 }, (_, index) => `Thought ${index + 1} adds one more.`)
  .with(19, "Then seven eights are 54.")
  .with(29, "Wait, that product was off.")
  .with(39, "That makes the total = 560.");
const SOLUTION = {
  problem: "Sum 1: what are ten times seven eights?",
  solution: `<think>${thoughts.join("\n\n")}</think>Multiply them in turn.\n\nThat is $\\boxed{560}$.`,
  metadata: { generator: "thinker" },
};
const SETTINGS = {
  protocol: "every-step",
  bulkRating: true,
  "everyStep.links": true,
  "everyStep.tags": ["verification", "redundant"],
};
const expectAt = (page, number) => expect(step(page, number)).toHaveAttribute("aria-current", "true");

test("sixty steps with a corrected error take a few keys, and a reviewer meets only the step in dispute", async ({
  stepmark,
  open,
}) => {
  const { admin, ada, invite } = await setUp(stepmark, [SOLUTION], {
    ...SETTINGS,
    overlap: 2,
    maxOverlap: 2,
  });
  const page = await open(ada, LABEL);
  await problemOn(page);
  for (const [key, number] of [
    ["j", 30],
    ["j", 40],
    ["j", 59],
    ["k", 40],
    ["End", 60],
    ["v", 40],
    ["Home", 1],
  ]) {
    await press(page, key);
    await expectAt(page, number);
  }
  await expect(page.getByRole("region", { name: "Steps" }).getByRole("heading")).toHaveText([
    "Thinking",
    "Reply",
  ]);
  await expect(page.getByRole("button", { name: "Search" })).toBeVisible();
  await press(page, "/");
  await page.keyboard.type("are 54");
  await press(page, "Enter");
  await expectAt(page, 20);
  await press(page, "3 3");
  await expect(page.getByRole("button", { name: /Follows from step 20/ })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expectAccessible(page);
  await press(page, "ArrowDown j 4 l End a");
  await expect(page.getByText("First error at step 20")).toBeVisible();
  await press(page, "z");
  await expect(page.getByText("57 steps left to rate")).toBeVisible();
  await page.reload();
  await expectAt(page, 60);
  await press(page, "a Enter");
  await expect(page.getByText("All done")).toBeVisible();
  const [{ steps }] = await annotations(stepmark);
  expect(steps.filter(({ bulk }) => bulk)).toHaveLength(57);
  expect([steps[19], steps[20], steps[29]]).toEqual([
    { rating: -1, follows_from: -1, tags: [] },
    { rating: -1, follows_from: 19, tags: [] },
    { rating: 1, corrects: 19, tags: ["verification"] },
  ]);

  const bob = await invite("bob");
  const [task] = (await bob.api("POST", "/projects/p/claim", {})).assignments;
  const differing = steps
    .with(4, { rating: 0, tags: ["redundant"] })
    .with(19, { rating: -1, followsFrom: -1, tags: [] })
    .with(20, { rating: 1, tags: [] });
  await bob.api("PUT", `/assignments/${task.id}/annotation`, {
    steps: differing,
    finishReason: "found_error",
  });
  const review = await open(admin, "/projects/p/review");
  await review.getByRole("link", { name: "Open" }).click();
  await expectAt(review, 5);
  await expect(step(review, 5)).toContainText("bob neutral; redundant");
  await expectAccessible(review);
  await press(review, "5 2");
  await expectAt(review, 21);
  await press(review, "Escape o 3 2 Enter");
  await expect(review.getByText("Nothing needs review")).toBeVisible();

  expect((await stepmark.json("report", "reasoning", "--project", "p")).generators).toMatchObject([
    {
      generator: "thinker",
      corrected: { value: 1, n: 1 },
      followed: { value: 1 },
      redundant: { value: 1 / 60 },
    },
  ]);
  await review.getByRole("link", { name: "Models" }).click();
  await review.getByRole("link", { name: "Reasoning" }).click();
  await expect(review.getByRole("row", { name: /thinker/ })).toContainText(/100%.*of 1 error/);
  await expectAccessible(review);
  await review.getByRole("link", { name: "Quality" }).click();
  await expect(review.getByRole("row", { name: /^ada/ })).toContainText("95% of 60 ratings");
});
