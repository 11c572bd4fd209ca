import { expect, expectAccessible, publicFile, test } from "../support/fixtures.ts";
import { annotations, currentTask, LABEL, press, problemPane, saving, setUp, step, trace } from "./scene.ts";

test("a trace of 501 steps is read, folded, filtered and jumped through", async ({ stepmark, open }) => {
  const { ada } = await setUp(stepmark, [trace(125)], { protocol: "every-step" });
  const page = await open(ada, LABEL);
  await expect(step(page, 3)).toHaveAttribute("aria-current", "true");
  await expect(step(page, 2)).toBeInViewport();
  await expect(step(page, 1)).toHaveText(/System prompt, 7,200 characters$/);
  await expect(step(page, 2).getByRole("button")).toHaveCount(0);
  await expect(step(page, 3)).toContainText("title: Volume 1");
  await expect(step(page, 3)).not.toContainText("copy 1-30");
  await press(page, "e");
  await expect(step(page, 3)).toContainText("copy 1-30");
  await press(page, "e 1 2");
  // Every call has the same id.
  await expect(step(page, 7)).toContainText("copy 2-1");
  await expectAccessible(page);

  const filter = page.getByRole("group", { name: "Turns to show" });
  await filter.getByRole("button", { name: "Assistant" }).click();
  await press(page, "1");
  await expect(step(page, 11)).toHaveAttribute("aria-current", "true");
  await expect(step(page, 9)).toHaveCount(0);
  await filter.getByRole("button", { name: "Assistant" }).click();

  const outline = page.getByRole("navigation", { name: "Outline" });
  await outline.evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await outline.getByRole("button", { name: /^499 / }).click();
  await expect(step(page, 499)).toContainText("copy 125-1");
  await expect(step(page, 499).getByRole("button", { name: "Positive" })).toBeInViewport();
  await press(page, "1 1");
  await expect(step(page, 9)).toBeInViewport();
  await page.keyboard.type("1".repeat(245));
  await press(page, "Enter");
  await expect(page.getByText("All done")).toBeVisible();
  const expected = [null, ...Array(125).fill([null, 1, null, 1]).flat()].with(4, 0);
  expect((await annotations(stepmark))[0].ratings).toEqual(expected);
});

test("all 200 tau-bench traces import, and their assistant turns take ratings", async ({
  stepmark,
  open,
}) => {
  const file = publicFile("tau-bench-airline.json");
  test.skip(!file, "needs the public files");
  const { ada, admin } = await setUp(stepmark, file, { protocol: "every-step" });
  expect((await admin.api("GET", "/projects/p/progress")).states.queued).toBe(200);
  const page = await open(ada, LABEL);
  for (let done = 0; done < 4; done++) {
    await expect(problemPane(page)).toBeVisible();
    await expect(step(page, 2)).toBeInViewport();
    const left = Number.parseInt(
      await currentTask(page)
        .getByText(/steps? left to rate/)
        .innerText(),
      10,
    );
    await page.keyboard.type("1".repeat(left));
    await press(page, "Enter");
    await expect(saving(page)).toHaveText("Saved");
  }
  const labelled = (await stepmark.export("p", "--format", "stepmark")).filter(
    (line) => line.annotations.length,
  );
  expect(labelled).toHaveLength(4);
  for (const { steps, annotations } of labelled) {
    const ratings = annotations[0].steps.map(({ rating }) => rating);
    expect(ratings).toEqual(steps.map(({ role }) => (role === "assistant" ? 1 : null)));
  }
});
