import { expect, expectAccessible, test } from "../support/fixtures.ts";
import {
  firstErrorFor,
  labelByApi,
  labelledSolutions,
  labelOnScreen,
  recordOf,
} from "../support/labelled-solutions.ts";

const right = (record) => firstErrorFor(record, true);
const wrong = (record) => firstErrorFor(record, false);

async function confirm(page, label) {
  await page.getByRole("button", { name: label }).first().click();
  await page.getByRole("dialog").getByRole("button", { name: label }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("an admin writes gold by keyboard, and corrects it after seeing whose status would change", async ({
  stepmark,
  open,
}) => {
  const { records } = labelledSolutions(stepmark);
  await stepmark.import("p", records.slice(0, 5), "--without-labels");
  await stepmark.cli("project", "set", "p", "screening.questions=1");
  const admin = await stepmark.admin();
  const page = await open(admin, "/projects/p/gold");
  await expect(page.getByText("This project has no gold yet")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Write gold" }).click();
  await page.getByLabel("Use as").selectOption("Screening");
  await page.getByRole("group", { name: "Step 2", exact: true }).click({ position: { x: 4, y: 4 } });
  for (const key of ["3", "ArrowDown", "3", "e"]) await page.keyboard.press(key);
  await page.keyboard.type("Either, since $3 < 2$ is false.");
  await page.keyboard.press("Escape");
  await expect(page.getByText("Accepts step 2 or step 3")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 question saved")).toBeVisible();

  await page.getByRole("link", { name: "Type a new solution" }).click();
  await page.getByLabel("Problem").fill("What is $2 + 2$?");
  await page.getByLabel("Steps").fill("Two and two make four.\n\nSo it is $4$.");
  await page.getByRole("button", { name: "Mark the verdict" }).click();
  await page.getByLabel("Use as").selectOption("Hidden gold");
  await page.getByLabel("“No error” is acceptable").check();
  await page.keyboard.press("Enter");
  await expect(page.getByText("2 questions saved")).toBeVisible();
  const gold = (await stepmark.export("p", "--format", "stepmark")).flatMap((line) => line.gold ?? []);
  expect(gold).toMatchObject([
    { first_error: [1, 2], explanation: "Either, since $3 < 2$ is false.", use: "screening" },
    { first_error: [-1], use: "gold" },
  ]);

  const [ann] = await stepmark.add("annotator", "p", "ann");
  await labelByApi(ann, records, () => 0);
  await page.getByRole("link", { name: "Back to Gold" }).click();
  await expect(
    page.getByText('Answering "always no error" would pass the hidden gold without reading.'),
  ).toBeVisible();
  await expectAccessible(page);
  await page
    .getByRole("row", { name: /Step 2 or step 3/ })
    .getByRole("link", { name: "Edit" })
    .click();
  await page
    .getByRole("group", { name: "Step 1", exact: true })
    .getByRole("button", { name: "First error" })
    .click();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("row", { name: "ann Failed Active" })).toBeVisible();
  expect((await ann.api("GET", "/projects/p/desk")).status).toBe("failed");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { name: /Step 1 or step 2 or step 3/ })).toBeVisible();
  expect((await ann.api("GET", "/projects/p/desk")).status).toBe("active");
});

test("a team with no gold runs a pilot and promotes what it agrees on", async ({ stepmark, open }) => {
  const { records } = labelledSolutions(stepmark);
  await stepmark.import("p", records.slice(0, 20), "--without-labels");
  const admin = await stepmark.admin();
  const page = await open(admin, "/projects/p/gold");
  await page.getByRole("button", { name: "Start a pilot" }).click();
  await page.getByLabel("Solutions", { exact: true }).fill("3");
  await page.keyboard.press("Enter");
  await expect(page.getByText("3 are still to be labelled")).toBeVisible();
  const [reviewer] = await stepmark.add("reviewer", "p", "rev");
  for (const second of [right, wrong, right]) {
    await labelByApi(admin, records, right);
    await labelByApi(reviewer, records, second);
  }
  await expect(page.getByText("2 have two verdicts that agree, 1 wait for review")).toBeVisible();
  const promotions = [];
  page.on("request", (request) => request.url().endsWith("/gold-promotions") && promotions.push(request));
  await page.getByRole("button", { name: "Promote the agreed" }).click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: "Promote the agreed" })
    .evaluate((button) => [button.click(), button.click()]);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(promotions).toHaveLength(1);
  const { golds } = await admin.api("GET", "/projects/p/gold");
  expect(golds).toHaveLength(2);
  for (const { id, firstErrors } of golds) {
    expect(firstErrors).toEqual([
      recordOf(records, (await admin.api("GET", `/projects/p/gold/${id}`)).task).label,
    ]);
  }
});

test("a candidate fails with 22 of 30, is granted a retake, and passes with 23", async ({
  stepmark,
  open,
}) => {
  const { records } = labelledSolutions(stepmark);
  await stepmark.import("p", records.slice(0, 5), "--without-labels");
  await stepmark.import(
    "p",
    records.filter((_, index) => index % 16 === 8),
    "--as",
    "screening",
  );
  const [ann] = await stepmark.add("annotator", "p", "ann");
  const admin = await open(await stepmark.admin(), "/projects/p/quality");
  /** The last three questions are answered on screen. */
  const sit = async (agreed, meanwhile) => {
    const asked = [];
    const choose = (record) => firstErrorFor(record, asked.length >= 30 - agreed);
    while (asked.length < 27) asked.push(await labelByApi(ann, records, choose));
    await meanwhile?.();
    const page = await open(ann, "/projects/p/label");
    while (asked.length < 30) {
      await expect(page.getByText(`Question ${asked.length + 1} of 30`)).toBeVisible();
      asked.push(await labelOnScreen(page, ann, records, choose));
    }
    await expect(page.getByText(`agreed with gold on ${agreed} of 30; 23 were needed`)).toBeVisible();
    return { page, asked };
  };

  const first = await sit(22, () =>
    expect(admin.getByRole("row", { name: /ann Screening 19 of 27, 3 to go/ })).toBeVisible(),
  );
  await expect(first.page.getByText("You did not pass the screening")).toBeVisible();
  await first.page.close();
  await admin.getByRole("link", { name: "ann", exact: true }).click();
  await expect(admin.getByRole("row", { name: /Screening/ })).toHaveCount(30);
  await admin.getByLabel("Only misses").check();
  await expect(admin.getByRole("button", { name: "Inspect" })).toHaveCount(8);
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Inspect" }).first().click();
  await expect(admin.getByRole("dialog")).toContainText(`ann said step ${wrong(first.asked[7]) + 1}.`);
  await expectAccessible(admin);
  await admin.keyboard.press("Escape");
  await confirm(admin, "Grant a retake");

  const second = await sit(23);
  expect(second.asked.filter((record) => first.asked.includes(record))).toEqual([]);
  await second.page.keyboard.press("Enter");
  expect(await labelOnScreen(second.page, ann, records, right)).toBe(records[0]);
});

test("an annotator is warned, paused and reinstated, and their held work is relabelled", async ({
  stepmark,
  open,
}) => {
  const { records } = labelledSolutions(stepmark);
  await stepmark.import("p", records.slice(0, 10), "--without-labels");
  await stepmark.import("p", records.slice(100, 130), "--as", "gold");
  await stepmark.cli("project", "set", "p", "gold.share=0", "auditShare=0");
  const [ann, bo] = await stepmark.add("annotator", "p", "ann", "bo");
  const owner = await stepmark.admin();
  for (let done = 0; done < 2; done++) await labelByApi(ann, records, wrong);
  await owner.api("PATCH", "/projects/p/settings", { "gold.share": 1 });

  const page = await open(ann, "/projects/p/label");
  for (let missed = 0; missed < 5; missed++) await labelOnScreen(page, ann, records, wrong);
  await expect(page.getByText(/if it goes on, your work will be paused/)).toBeVisible();
  for (let missed = 0; missed < 2; missed++) await labelOnScreen(page, ann, records, wrong);
  await expect(page.getByText(/You were paused after missing 7 of the last 7 gold questions/)).toBeVisible();

  const admin = await open(owner, "/projects/p/quality");
  await expect(admin.getByRole("alert")).toContainText(
    /ann was paused after missing 7 of the last 7 gold questions\.2 annotations count for nothing/,
  );
  await expectAccessible(admin);
  await admin.getByRole("link", { name: "See the evidence" }).first().click();
  await expect(admin.getByRole("row", { name: /Missed/ })).toHaveCount(7);
  await confirm(admin, "Relabel the 2");
  await owner.api("PATCH", "/projects/p/settings", { "gold.share": 0 });
  expect([await labelByApi(bo, records, right), await labelByApi(bo, records, right)]).toEqual(
    records.slice(0, 2),
  );
  await confirm(admin, "Reinstate");
  expect(await labelOnScreen(page, ann, records, right)).toBe(records[2]);

  await admin.getByRole("link", { name: "Audit log" }).click();
  for (const entry of [
    "Warned ann",
    "ann was paused",
    "Sent 2 held annotations of ann to be relabelled",
    "Reinstated ann",
  ]) {
    await expect(admin.getByRole("cell", { name: entry })).toBeVisible();
  }
  await expectAccessible(admin);
});
