import { currentTask } from "../labelling/scene.ts";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

const attempt = (problem, name, answer, step_scores) => ({
  problem: `Problem ${problem}`,
  ground_truth_answer: "4",
  steps: [`A ${name} start.`, `The answer is ${answer}.`],
  step_scores,
  metadata: { subject: problem === "A" ? "Algebra" : "Geometry" },
});
const POOL = [
  attempt("A", "sound", 4, [0.9, 0.9]),
  attempt("A", "sly", 5, [1, 0.95]),
  attempt("B", "sound", 4, [1, 0.9]),
  attempt("B", "clumsy", 6, [0.9, 0.4]),
  attempt("C", "sound", 4, [0.8, 0.8]),
  attempt("C", "hopeless", 7, [0.1, 0.1]),
];

test("an admin imports a scored pool, selects, has it labelled, exports and evaluates", async ({
  stepmark,
  open,
}) => {
  await stepmark.cli("project", "create", "p");
  const page = await open(await stepmark.admin(), "/projects/p/models");
  const tab = (name) => page.getByRole("navigation", { name: "Models" }).getByRole("link", { name }).click();
  const rows = (name) => page.getByRole("table", { name, exact: true }).locator("tbody tr");
  await expect(page.getByText("No scores yet")).toBeVisible();

  await stepmark.import("p", POOL, "--as", "pool", "--scorer", "prm");
  await page.reload();
  await expect(rows("Scorers")).toHaveText([/prm.*Step scores.*6 \(100%\)/]);

  await tab("Select");
  await page.getByLabel("How many").fill("3");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(rows("Preview")).toHaveText([/A.*Wrong0.950/, /B.*Wrong0.360/, /B.*Right0.900/]);
  await expectAccessible(page);
  // Two clicks with no render between them.
  await page
    .getByRole("button", { name: "Queue 3 solutions" })
    .evaluate((button) => [button.click(), button.click()]);
  await expect(page.getByText("Queued 3 solutions as generation 1.")).toBeVisible();
  expect(
    await (await stepmark.admin()).api("GET", "/projects/p/jobs?kind=selection&preview=false"),
  ).toHaveLength(1);

  const [ada] = await stepmark.add("annotator", "p", "ada");
  const desk = await open(ada, "/projects/p/label");
  for (const [start, second] of [
    ["sly", "3"],
    ["sound", "1"],
    ["clumsy", "3"],
  ]) {
    await expect(currentTask(desk).getByText(`A ${start} start.`)).toBeVisible();
    for (const key of ["1", second, "Enter"]) await desk.keyboard.press(key);
  }
  await expect(rows("Generations")).toHaveText([/prm3 of 32133.3%/], { timeout: 20_000 });
  const exported = await stepmark.export("p");
  expect(exported.map((line) => [line.generation, line.question.pre_generated_verifier_score])).toEqual(
    [0.95, 0.9, 0.36].map((score) => [1, expect.closeTo(score, 10)]),
  );

  await tab("Best-of-N");
  await expect(rows("Problems solved")).toHaveText([/^150.0%/, /^266.7%/]);
  await page.getByLabel("Break down by").selectOption("subject");
  await page.reload();
  await expect(rows("Breakdown")).toHaveText([/^Algebra10.0%/, /^Geometry2100.0%/]);
  await expectAccessible(page);

  await tab("First error");
  await expect(rows("Scorers against people")).toHaveText([/^prm350.0%.*100.0%.*66.7%/]);
  await expect(page.getByText("tuned on these same solutions")).toBeVisible();
  await expectAccessible(page);
  await rows("Disagreements").getByRole("link", { name: "Problem A" }).click();
  await expect(rows("Scores by step")).toHaveText([/^PeopleStep 2/, /No error1.000.95$/]);
  await expectAccessible(page);
  await page.goBack();

  await tab("Held out");
  await page.getByRole("button", { name: "Hold out from a file" }).click();
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles(stepmark.file([{ problem: "Problem C", unique_id: "c" }]));
  await page.getByRole("dialog").getByRole("button", { name: "Hold out from a file" }).click();
  await expect(page.getByText("Held out 1 more problem, making 1.")).toBeVisible();
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(rows("Preview")).toHaveText([/Problem C/, /Problem C/]);
  await expectAccessible(page);
  const { stdout, stderr } = await stepmark.run(["eval", "best-of-n", "--project", "p", "--scorer", "prm"]);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("of 1 held-out problem"),
    expect.stringContaining("--all"),
  ]);
});
