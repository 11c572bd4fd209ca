import { readFileSync } from "node:fs";
import { expect, expectAccessible, PASSWORD, test } from "./support/fixtures.ts";
import { labelledSolutions } from "./support/labelled-solutions.ts";

test("from an empty data folder to an export that holds exactly the ratings given", async ({
  stepmark,
  open,
}) => {
  const { records, path } = labelledSolutions(stepmark);
  await expect.poll(() => stepmark.output).toMatch(/welcome#\w+/);
  const admin = await open(null, /http\S+welcome#\w+/.exec(stepmark.output)[0]);
  await admin.getByLabel("Name").fill("lead");
  await admin.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(admin);
  await admin.keyboard.press("Enter");

  await expect(admin.getByRole("heading", { name: "Create your first project" })).toBeVisible();
  await expectAccessible(admin);
  await admin.getByLabel("Name").fill("Maths 50% & more?");
  await admin.getByLabel("Preset").selectOption("Long reasoning");
  await expect(admin.getByLabel("Protocol")).toHaveValue("every-step");
  await admin.getByLabel("Preset").selectOption("Maths solutions");
  await admin.getByLabel("Name").press("Enter");
  await admin.getByRole("region", { name: "Getting started" }).getByRole("link", { name: "Import" }).click();
  expect(await stepmark.json("project", "show", "Maths 50% & more?")).toMatchObject({ preset: "maths" });
  await admin.getByLabel("File", { exact: true }).setInputFiles(path);
  await admin.getByLabel("Without its labels").check();
  await admin.getByRole("button", { name: "Import", exact: true }).click();
  await expect(admin.getByText("1,000 solutions were queued for labelling.")).toBeVisible({
    timeout: 60_000,
  });

  await admin.getByRole("link", { name: "People" }).click();
  await admin.getByLabel("Names").fill("ann");
  await admin.keyboard.press("Enter");
  await expect(admin.getByText("Nobody on another machine can open these links.")).toBeVisible();
  await expectAccessible(admin);
  const link = await admin.getByLabel("Link for ann").inputValue();
  await admin.keyboard.press("Escape");

  const ann = await open(null, link);
  await expect(ann.getByLabel("Password")).toBeFocused();
  await ann.keyboard.type(PASSWORD);
  await ann.keyboard.press("Enter");
  const given = [[1, 0, -1], [-1], records[2].steps.map((_, step) => step % 2), [0, 1, -1]];
  for (const ratings of given) {
    await expect(ann.getByRole("group", { name: "Step 1", exact: true })).toHaveAttribute("aria-current");
    for (const rating of ratings) await ann.keyboard.press(String(2 - rating));
    await ann.keyboard.press("Enter");
    await expect(ann.locator("[data-saving]")).toHaveText("Saved");
  }

  await admin.getByRole("link", { name: "Import and export" }).click();
  const downloading = admin.waitForEvent("download");
  await admin.getByRole("button", { name: "Export", exact: true }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/^Maths-50-more-.*\.jsonl$/);
  const text = readFileSync(await download.path(), "utf8");
  const lines = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(
    lines.map(({ question, label }) => [
      question.problem,
      question.pre_generated_steps,
      label.steps.map((step) => step.completions[0].rating),
      label.finish_reason,
    ]),
  ).toEqual(
    given.map((ratings, index) => [
      records[index].problem,
      records[index].steps,
      ratings,
      ratings.includes(-1) ? "found_error" : "solution",
    ]),
  );
  expect([...new Set(lines.map(({ labeler }) => labeler))]).toEqual([
    expect.stringMatching(/^[\da-f-]{36}$/),
  ]);
  expect(text).not.toContain('"ann"');

  await ann.keyboard.press("1");
  const stored = () => ann.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("ann/")));
  await expect.poll(stored).toContainEqual(expect.stringContaining("draft"));
  await ann.goto(link);
  await expect(ann.getByRole("heading", { name: "This link does not work" })).toBeVisible();
  await ann.goto("/account");
  await ann.getByRole("button", { name: "Sign out" }).click();
  await ann.getByLabel("Name").fill("ann");
  expect(await stored()).toEqual([]);
  await ann.getByLabel("Password").fill("not the password");
  await ann.keyboard.press("Enter");
  await expect(ann.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await expectAccessible(ann);
  await ann.getByLabel("Password").fill(PASSWORD);
  await ann.keyboard.press("Enter");
  await expect(ann.getByText("4 today")).toBeVisible();
});
