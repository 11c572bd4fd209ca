import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

async function openData(stepmark, open, search = "") {
  await stepmark.cli("project", "create", "p");
  const page = await open(await stepmark.admin(), `/projects/p/data${search}`);
  const card = (name) => page.getByRole("region", { name, exact: true });
  return { page, importing: card("Import"), past: card("Past imports"), exporting: card("Export") };
}

const labelled = (count) =>
  Array.from({ length: count }, (_, index) => ({
    problem: `task ${index}`,
    steps: ["one", "two"],
    generation: index % 2,
    annotations: [{ labeler: "x", steps: [{ rating: 0 }, { rating: -1 }], finish_reason: "found_error" }],
  }));

test("a table is mapped, split, checked, imported and undone", async ({ stepmark, open }) => {
  const { page, importing, past } = await openData(stepmark, open);
  const path = join(stepmark.folder, "table.csv");
  const row = 'What is $2^4$?;"Multiply.\n\nFour twos.\nIt is 16."\n';
  writeFileSync(path, `Question;Versuch\n${row}${row}Empty?;\nAnd $3^2$?;Nine is what it comes to.\n`);
  await importing.getByLabel("File").setInputFiles(path);
  await expect(importing).toContainText("CSV, semicolons");
  await importing.getByLabel("Solution column").selectOption("Versuch");

  const steps = importing.getByRole("group", { name: /^Step/ });
  await expect(steps).toHaveCount(2);
  await expect(importing.locator(".katex")).toHaveCount(1);
  await importing.getByLabel("Split into steps").selectOption("lines");
  await expect(steps).toHaveCount(3);
  await expect(importing).toContainText("2 new1 duplicate1 invalid");
  await expect(importing.getByRole("listitem")).toContainText("field Versuch");
  await expectAccessible(page);

  await importing.getByRole("button", { name: "Import" }).click();
  await expect(importing.getByText("Nothing was imported")).toBeVisible();
  await importing.getByLabel("Skip invalid records").check();
  await importing.getByRole("button", { name: "Import" }).click();
  await expect(importing).toContainText("Imported 2 new solutions from table.csv");
  expect((await stepmark.export("p", "--format", "stepmark")).map((line) => line.steps.length)).toEqual([
    3, 1,
  ]);

  await past.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect(past).toContainText("Undid the import of table.csv");
  expect(await stepmark.export("p", "--format", "stepmark")).toEqual([]);
});

test("a labelled file is queued afresh with one button, and an undo is refused after work", async ({
  stepmark,
  open,
}) => {
  const { page, importing, past } = await openData(stepmark, open);
  await importing.getByLabel("File").setInputFiles(stepmark.file(labelled(3)));
  await importing.getByRole("button", { name: "Import" }).click();
  await importing.getByRole("button", { name: "Label afresh" }).click();
  await expect(importing).toContainText("3 solutions were queued for labelling");

  const [ann] = await stepmark.add("annotator", "p", "ann");
  const { assignments } = await ann.api("POST", "/projects/p/claim", { count: 1 });
  const labels = { steps: [{ rating: -1 }], finishReason: "found_error", activeMs: 9000 };
  await ann.api("PUT", `/assignments/${assignments[0].id}/annotation`, labels);
  await past.getByRole("button", { name: "Undo" }).first().click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect(past.getByRole("alert")).toContainText("people have made 1 annotation");
});

test("the wizard asks about labels, shows them on the steps, and corrects an expected answer", async ({
  stepmark,
  open,
}) => {
  const { page, importing } = await openData(stepmark, open);
  const file = (gt) =>
    stepmark.file([
      {
        question: "Which?",
        options: [4, 5],
        steps: ["One.", "Two.", "The answer is B."],
        gt,
        review: { first_bad: 2 },
      },
    ]);
  await importing.getByLabel("File").setInputFiles(file("A"));
  await expect(importing.getByRole("region", { name: "Problem" })).toContainText("B. 5");
  await expect(importing).toContainText("“review.first_bad” looks like labels");
  await importing.getByRole("button", { name: "The first error, from 1" }).click();
  const markOn = (step) => importing.getByRole("group", { name: `Step ${step}` }).getByRole("img");
  await expect(markOn(2)).toHaveAccessibleName("Negative");
  await expect(markOn(3)).toHaveAccessibleName("Not rated");
  await expectAccessible(page);
  await importing.getByRole("button", { name: "Import" }).click();
  await expect(importing).toContainText("Imported 1 new solution and 1 annotation");

  await importing.getByLabel("File").setInputFiles(file("B"));
  await importing.getByRole("button", { name: "Correct and regrade" }).click();
  await importing.getByRole("button", { name: "Import" }).click();
  await expect(importing).toContainText("1 expected answer was corrected");
  expect(await stepmark.export("p", "--format", "stepmark")).toMatchObject([
    { ground_truth_answer: "B", is_correct: true, consensus: { first_error: 1 } },
  ]);
});

test("the address chooses the target, and a dropped trace is warned of", async ({ stepmark, open }) => {
  const { page, importing } = await openData(stepmark, open, "?as=screening");
  await expect(importing.getByLabel("Import as")).toHaveValue("screening");
  const dataTransfer = await page.evaluateHandle(() => {
    const messages = ["user", "assistant"].map((role) => ({ role, content: "Hello" }));
    const transfer = new DataTransfer();
    transfer.items.add(new File([JSON.stringify({ messages })], "trace.jsonl"));
    return transfer;
  });
  await importing.getByLabel("File").dispatchEvent("drop", { dataTransfer });
  await expect(importing).toContainText("this project stops at the first error");
  await expect(importing).toContainText("it has no verdict to make gold of");
});

test("an export takes TRL's options, a filter, a split and a card", async ({ stepmark, open }) => {
  const { page, exporting } = await openData(stepmark, open);
  await stepmark.import("p", labelled(40));
  const download = async (control) => {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    return readFileSync(await file.path(), "utf8");
  };
  await exporting.getByLabel("Format").selectOption("trl");
  await expect(exporting.getByLabel("Content")).toHaveValue("training");
  await exporting.getByLabel("Content").selectOption("all");
  await exporting.getByLabel("Neutral steps are").selectOption("negative");
  await exporting.getByLabel("With a dataset card").check();
  await exporting.getByText("Filters and train/test split").click();
  await exporting.getByLabel("Generations").fill("1");
  await exporting.getByLabel("Split by problem").selectOption("test");
  await exporting.getByLabel("Test share").fill("50");
  await exporting.getByLabel("Seed").fill("7");
  for (const side of ["", "test"]) await exporting.getByLabel("Split by problem").selectOption(side);
  const text = await download(exporting.getByRole("button", { name: "Export" }));
  const flags = [
    "--neutral",
    "negative",
    "--generation",
    "1",
    "--side",
    "test",
    "--test-share",
    "0.5",
    "--seed",
    "7",
  ];
  expect(text).toBe(await stepmark.cli("export", "--project", "p", "--format", "trl", ...flags));
  expect(text).toContain('"labels":[false,false]');
  await expect(exporting).toContainText("20 outside the filters");
  expect(await download(exporting.getByRole("link", { name: "Download the card" }))).toContain("the seed 7");

  await exporting.getByLabel("Save as").selectOption("dataset");
  await exporting.getByLabel("Split by problem").selectOption("both");
  const zip = await download(exporting.getByRole("button", { name: "Export" }));
  expect(zip).toMatch(/^PK.*train-00000\.parquet.*test-00000\.parquet.*README\.md.*config_name: default/s);
  await expect(exporting).toContainText(/20 records as TRL stepwise: \d+ train, \d+ test/);
  await expectAccessible(page);
});

test("a folder of runs is one import, in the wizard and on the command line", async ({ stepmark, open }) => {
  const { page, importing, past } = await openData(stepmark, open);
  const folder = join(stepmark.folder, "runs");
  mkdirSync(folder);
  for (const task of ["A", "B"]) {
    const steps = [
      { source: "user", message: `Task ${task}` },
      { source: "agent", message: "Done" },
    ];
    writeFileSync(join(folder, `${task}.json`), JSON.stringify({ schema_version: "ATIF-v1.5", steps }));
  }
  writeFileSync(join(folder, "run.log"), "started");
  const chooser = page.waitForEvent("filechooser");
  await importing.getByRole("button", { name: "Choose a folder" }).click();
  await (await chooser).setFiles(folder);
  await expect(importing).toContainText("runs: 3 files, as one import");
  await expect(importing).toContainText("Passed over 1 file with nothing to import: runs/run.log");
  await importing.getByRole("button", { name: "Import", exact: true }).click();
  await expect(importing).toContainText("Imported 2 new solutions from runs (ATIF)");
  await expect(past.getByRole("button", { name: "Undo" })).toHaveCount(1);

  await stepmark.cli("import", join(folder, "A.json"), join(folder, "B.json"), "--project", "q");
  const samplesOf = async (project) =>
    (await stepmark.export(project, "--format", "stepmark")).map(({ id, problem }) => [id, problem]);
  expect(await samplesOf("q")).toEqual(await samplesOf("p"));
});

test("long reasoning is cut into thoughts, unless another mode is chosen", async ({ stepmark, open }) => {
  const { importing } = await openData(stepmark, open);
  const thought = `Wait, count again.${"\n\nEach pair adds up to 11, and no two pairs overlap.".repeat(9)}`;
  const line = { question: "Add 1 to 10.", thinking: Array(5).fill(thought).join("\n\n"), response: "55" };
  const path = join(stepmark.folder, "thinking.jsonl");
  writeFileSync(path, JSON.stringify(line));
  await importing.getByLabel("File").setInputFiles(path);
  const split = importing.getByLabel("Split into steps");
  await expect(split).toHaveValue("reasoning");
  await expect(importing).toContainText("Steps in the first records: 6");
  await split.selectOption("auto");
  await expect(importing.getByRole("group", { name: /^Step/ })).toHaveCount(1);
  await split.selectOption("reasoning");
  await importing.getByRole("button", { name: "Import" }).click();
  await expect(importing).toContainText("Imported 1 new solution");
  const [{ steps }] = await stepmark.export("p", "--format", "stepmark");
  expect(steps).toEqual([...Array(5).fill({ text: thought, think: true }), "55"]);
});

test("on an upright tablet, the preview has room for a problem and its answer", async ({
  stepmark,
  open,
}) => {
  const { page, importing } = await openData(stepmark, open);
  await page.setViewportSize({ width: 820, height: 1100 });
  const path = join(stepmark.folder, "short.jsonl");
  writeFileSync(path, JSON.stringify({ question: "Add 1 to 10.", response: "It is 55.", answer: "55" }));
  await importing.getByLabel("File").setInputFiles(path);
  await importing.locator(".record-preview").scrollIntoViewIfNeeded();
  await expect(importing.locator(".task-answer")).toContainText("55");
  for (const pane of [".task-problem", ".task-answer"])
    expect(await importing.locator(pane).evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
});
