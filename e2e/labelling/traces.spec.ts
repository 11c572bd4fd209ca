import { dataUrl, png } from "../../apps/server/src/testing/pictures.ts";
import { expect, expectAccessible, publicFile, test } from "../support/fixtures.ts";
import {
  annotations,
  currentTask,
  LABEL,
  press,
  problemPane,
  saving,
  setUp,
  step,
  sums,
  trace,
} from "./scene.ts";

test("a trace of 501 steps is read, folded, filtered and jumped through", async ({ stepmark, open }) => {
  const { ada } = await setUp(stepmark, [trace(125)], { protocol: "every-step" });
  const page = await open(ada, LABEL);
  await expect(step(page, 3)).toHaveAttribute("aria-current", "true");
  await expect(step(page, 2)).toBeInViewport();
  await expect(step(page, 1)).toHaveText(/System prompt, 7,200 characters$/);
  await expect(step(page, 2).getByRole("button")).toHaveCount(0);
  await expect(step(page, 3)).toContainText("title: Volume 1");
  await expect(step(page, 3)).toContainText("copy 1-30");
  await expect(step(page, 3)).not.toContainText("copy 1-15");
  await press(page, "e");
  await expect(step(page, 3)).toContainText("copy 1-15");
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

const call = (id, name, input) => ({
  role: "assistant",
  text: "",
  tool_calls: [{ id, name, arguments: JSON.stringify(input) }],
});
const result = (id, text, more = {}) => ({
  role: "tool",
  text: "",
  tool_results: [{ call_id: id, text, ...more }],
});
const dialog = (page, name) => page.getByRole("dialog", { name });

test("a coding trace shows its diffs, colours, sub-agent, patch and tools, and is searched", async ({
  stepmark,
  open,
}) => {
  const log = Array.from(
    { length: 400 },
    (_, line) => `test_${line} \x1b[${line === 200 ? "31mFAILED" : "32mPASSED"}\x1b[0m`,
  );
  const content = Array.from({ length: 60 }, (_, line) => `value_${line} = ${line}`).join("\n");
  const steps = [
    { role: "user", text: "Fix the rounding." },
    call("a", "edit", { path: "f.py", old_str: "return int(x)", new_str: "return round(x)" }),
    result("a", "Done."),
    call("b", "delegate", { task: "Run the tests." }),
    { ...call("c", "bash", { command: "echo 'start' && pytest" }), agent: "tester", parent_call_id: "b" },
    { ...result("c", log.join("\r\n")), parent_call_id: "b" },
    result("b", "One failed."),
    {
      ...call("d", "write", { path: "g.py", content }),
      text: "Now:\n```python\ndef f(x): return round(x)\n```",
    },
  ];
  const tool_definitions = [{ name: "bash" }, { name: "edit", description: "Replaces one text." }];
  const final_patch = "--- a/f.py\n+++ b/f.py\n@@ -1 +1 @@\n-return int(x)\n+return round(x)\n";
  // Long enough to scroll.
  const problem = "Fix the rounding.\n\n".repeat(30);
  const solution = { problem, steps, tool_definitions, final_patch };
  const { ada } = await setUp(stepmark, [solution], { protocol: "every-step" });
  const page = await open(ada, LABEL);
  await expect(step(page, 2).locator(".diff-added")).toHaveText("+return round(x)");
  await expect(step(page, 5)).toContainText("Within the call delegate of step 4");
  await expect(step(page, 5).locator(".hljs-string")).toHaveText("'start'");
  await expect(step(page, 8).locator(".hljs-keyword").first()).toHaveText("def");
  await expect(step(page, 5)).not.toContainText("FAILED");
  await expect(step(page, 8)).toContainText("value_9 = 9Show 42 more linesvalue_52 = 52");

  await expect(page.getByRole("button", { name: "Tools" })).toBeVisible();
  await press(page, "d");
  await expect(dialog(page, /tools/).getByRole("heading", { level: 3 }).first()).toContainText(
    "editCalled in this step",
  );
  await press(page, "d p");
  await expect(dialog(page, "Final patch: 1 line added, 1 removed")).toContainText("-return int(x)");
  await expectAccessible(page);
  await press(page, "p 1 /");
  await page.keyboard.type("0 failed");
  await expect(page.getByRole("option")).toHaveText(["Step 5test_200 FAILED"]);
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(step(page, 5)).toHaveAttribute("aria-current", "true");
  const failed = step(page, 5).getByText("FAILED");
  await expect(failed).toBeInViewport();
  await expect(failed).toHaveClass(/ansi-fg/);
  await expectAccessible(page);
  await press(page, "3 e");
  await expect(step(page, 8)).toContainText("value_30");
  await press(page, "1 1 Enter");
  await expect(page.getByText("All done")).toBeVisible();
  expect((await annotations(stepmark))[0].ratings).toEqual([null, 1, null, 1, -1, null, null, 1]);
});

test("pictures are shown, zoomed by keyboard and fetched ahead, also for an admin", async ({
  stepmark,
  open,
}) => {
  const picture = (width) => ({ url: dataUrl(png(width, 300, (x, y) => (x ^ y) & 0xff)) });
  const solutions = [400, 401].map((width) => ({
    problem: "What is on the screen?",
    images: [picture(width)],
    steps: [call("a", "look", {}), result("a", "", { images: [picture(width + 100)] })],
  }));
  const { ada, admin } = await setUp(stepmark, solutions, { protocol: "every-step" });
  const page = await open(ada, LABEL);
  const widthOf = (within) =>
    within
      .getByRole("img", { name: /^Picture/ })
      .first()
      .evaluate((image) => image.naturalWidth);
  await expect.poll(() => widthOf(problemPane(page))).toBeGreaterThan(0);
  const first = await widthOf(problemPane(page));
  await expect.poll(() => widthOf(step(page, 1))).toBe(first + 100);

  await press(page, "i");
  const zoomed = dialog(page, "Picture 2 of 2, in step 1").getByRole("img");
  const { width } = await zoomed.boundingBox();
  await press(page, "+ + ArrowRight 1");
  expect((await zoomed.boundingBox()).width).toBeGreaterThan(1.9 * width);
  await expectAccessible(page);
  await press(page, "0 ArrowLeft");
  await expect(dialog(page, "Picture 1 of 2, in the problem")).toBeVisible();
  await press(page, "Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  const fetched = () =>
    new Set(
      performance.getEntriesByType("resource").flatMap(({ name }) => (name.includes("/images/") ? name : [])),
    ).size;
  await expect.poll(() => page.evaluate(fetched)).toBe(4);
  await press(page, "1 Enter");
  await expect.poll(() => widthOf(problemPane(page))).toBe(801 - first);

  const browsing = await open(admin, "/projects/p/solutions/1");
  await expect(browsing.getByRole("img", { name: "Picture", exact: true })).toHaveCount(2);
  await expect.poll(() => widthOf(browsing)).toBe(400);
});

test("a maths project fetches none of the script for traces, code or pictures", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(2));
  const page = await open(ada, LABEL);
  await expect(step(page, 1)).toBeVisible();
  await press(page, "3 Enter");
  await expect(saving(page)).toHaveText("Saved");
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.join()).not.toMatch(/\/(?:turn|colour-code|task-tools|trace-dialogs|pictures)-/);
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
