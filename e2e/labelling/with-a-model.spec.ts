import { nextStepScript } from "../../apps/server/src/labelling/candidates/testing/next-step-script.ts";
import { FAULTS, startScriptedServer } from "../../apps/server/src/runs/testing/scripted-server.ts";
import { test as base, expect, expectAccessible } from "../support/fixtures.ts";
import {
  annotations,
  currentTask,
  expectRatings,
  LABEL,
  press,
  problemOn,
  problemPane,
  saving,
  setUp,
  step,
  sums,
} from "./scene.ts";

const test = base.extend({
  model: async ({ stepmark }, use) => {
    const model = await startScriptedServer();
    model.script = nextStepScript();
    await stepmark.cli("model", "add", "m", "--url", model.url, "--model", "scripted");
    await use(model);
    model.close();
  },
});
const candidate = (page, letter) => page.getByRole("group", { name: `Candidate ${letter}` });

test("an admin turns on a model and suggestions, and an annotator rates alternatives or goes on without", async ({
  stepmark,
  open,
  model,
}) => {
  const scored = sums(3).map((record) => ({ ...record, step_scores: [0.9, 0.25, 0.9] }));
  const { admin, ada } = await setUp(stepmark, scored, { "require.alternatives": true }, "--scorer", "prm");
  const settings = await open(admin, "/projects/p/settings");
  const card = settings.locator("form", { has: settings.getByLabel("Steps offered") });
  await card.getByLabel("Model", { exact: true }).selectOption("m");
  await card.getByLabel("Steps offered").fill("3");
  await card.getByLabel("Show suggestions from").selectOption("prm");
  await card.getByRole("button", { name: "Save" }).click();
  await expect(card.getByText("Saved.")).toBeVisible();
  await card.getByRole("button", { name: "Edit the prompt" }).click();
  await expect(settings.getByRole("dialog").getByRole("textbox")).toHaveValue(/^Write the next step/);

  const page = await open(ada, LABEL);
  await problemOn(page);
  await expect(step(page, 2)).toContainText("A model suggests negative (75%)");
  await press(page, "1 3");
  await expect(page.getByText("3 alternatives left to rate")).toBeVisible();
  await press(page, "ArrowDown 2");
  await page.reload();
  await expect(page.getByText("2 alternatives left to rate")).toBeVisible();
  await expectRatings(page, ["Positive", "Negative", "Neutral"]);
  await expectAccessible(page);
  await press(page, "c");
  // Safari's Enter that confirms an input method's text.
  const comment = page.getByRole("textbox", { name: "Comment on step 2" });
  await comment.dispatchEvent("keydown", { key: "Enter", code: "Enter", keyCode: 229 });
  await expect(comment).toBeFocused();
  await press(page, "Enter 1 3 Enter");
  expect(model.requests).toHaveLength(3);

  model.script = () => FAULTS.serverError;
  await press(page, "3");
  await expect(currentTask(page).getByText("The model did not answer.")).toBeVisible();
  await press(page, "Enter 3");
  await expect(currentTask(page).getByText("The model did not answer.")).toBeVisible();
  model.script = () => FAULTS.hang;
  await press(page, "m");
  await expect.poll(() => model.requests.length).toBe(12);
  await press(page, "Enter");
  await expect(page.getByText("All done")).toBeVisible();

  const all = await annotations(stepmark);
  expect(all.map((each) => each.suggested_by)).toEqual(["prm", "prm", "prm"]);
  expect(all[0].steps[1].alternatives).toEqual([
    { text: "Idle 2", rating: 0 },
    { text: "Right 2", rating: 1 },
    { text: "Wrong 2", rating: -1 },
  ]);
});

test("under branching a path is built by keyboard, survives a reload, and does without a failed model", async ({
  stepmark,
  open,
  model,
}) => {
  const problems = [1, 2].map((n) => ({ problem: `Sum ${n}: what is $3 + 4$?`, answer: "7" }));
  const { ada } = await setUp(stepmark, problems, {
    protocol: "branching",
    model: "m",
    "model.candidates": 3,
  });
  const page = await open(ada, LABEL);
  await expect(candidate(page, "a")).toContainText("Idle 1");
  await press(page, "2 Enter 1 3");
  await expect(candidate(page, "b")).toHaveAttribute("aria-current", "true");
  // Neither a neutral candidate nor a written step may be taken over a positive one.
  await press(page, "w ArrowUp Enter Enter");
  await expect(step(page, 1)).toContainText("Right 1");

  await expect(candidate(page, "a")).toContainText("Idle 2");
  await press(page, "2 3");
  await expect(saving(page)).toHaveText("Saved");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expectRatings(page, ["Neutral", "Negative"]);
  await press(page, "Enter 3");
  await expect(page.getByText("None is positive.")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(step(page, 2)).toContainText("Idle 2");

  await expect(candidate(page, "a")).toContainText("Idle 3");
  await press(page, "3 3 3 Enter");
  await page.keyboard.type("The answer is $7$.");
  await press(page, "Enter");
  await expect(currentTask(page).getByText("The last step states a final answer.")).toBeVisible();
  expect(model.requests).toHaveLength(9);
  model.script = () => FAULTS.serverError;
  await press(page, "Enter");

  await expect(problemPane(page)).toContainText("Sum 2:");
  await expect(currentTask(page).getByText("The model did not answer.")).toBeVisible();
  model.script = () => FAULTS.hang;
  await press(page, "m w");
  await page.keyboard.type("Count on from 3.");
  await press(page, "Enter");
  await expect(step(page, 1)).toContainText("Written by you");
  await press(page, "q");
  await page.keyboard.type("Lost count");
  await press(page, "Enter");
  await expect(page.getByText("All done")).toBeVisible();

  const summary = ({ label }) => [
    label.finish_reason,
    ...label.steps.map((each) => [
      each.completions.map(({ rating }) => rating),
      each.chosen_completion ?? each.human_completion.text,
    ]),
  ];
  expect((await stepmark.export("p")).map(summary)).toEqual([
    ["solution", [[0, 1, -1], 1], [[0, -1, -1], 0], [[-1, -1, -1], "The answer is $7$."]],
    ["give_up", [[], "Count on from 3."]],
  ]);

  // The problem's own page leads to its path, which holds the annotation.
  const [boss] = await stepmark.json("user", "add", "boss", "--role", "admin");
  const admin = await open(boss, "/projects/p/solutions/1");
  await expect(admin.getByRole("table", { name: "Paths" }).getByRole("link")).toHaveCount(1);
  await expect(admin.getByRole("main")).not.toContainText("0 annotations");
  await admin.getByRole("table", { name: "Paths" }).getByRole("link").click();
  await expect(admin.getByRole("region", { name: "1 annotation" })).toContainText("ada");
});
