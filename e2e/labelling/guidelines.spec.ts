import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { annotations, expectRatings, LABEL, of, press, problemOn, saving, setUp, sums } from "./scene.ts";

test("an admin publishes new guidelines, and an annotator is shown what changed", async ({
  stepmark,
  open,
}) => {
  const { ada, admin } = await setUp(stepmark, sums(3), { "gold.share": 0 });
  const solution = { problem: "Halve four.", steps: ["It is two."] };
  await admin.api("POST", "/projects/p/gold", { solution, verdict: { firstErrors: [-1], explanation: "" } });
  const page = await open(ada, LABEL);
  const first = await problemOn(page);
  await expect(page.getByText("New to this project?")).toBeVisible();
  await press(page, "1 g");
  await expect(page.getByRole("dialog", { name: "Guidelines" })).toContainText("Version 1");
  await expectAccessible(page);
  await press(page, "g");
  await expect(page.getByText("New to this project?")).toHaveCount(0);

  const editor = await open(admin, "/projects/p/guidelines");
  const source = editor.getByLabel("Guidelines in Markdown");
  await source.fill(`${await source.inputValue()}\n\nUnits **never** matter.`);
  await expect(editor.getByRole("region", { name: "Preview" }).locator("strong").last()).toHaveText("never");
  await editor.getByRole("button", { name: "Publish version 2" }).click();
  await expect(editor.getByText("1 gold question needs confirming")).toBeVisible();
  await expect(editor.getByRole("link", { name: "Confirm gold" })).toHaveAttribute(
    "href",
    "/projects/p/gold",
  );
  await expect(editor.getByRole("region", { name: "Earlier versions" }).locator("ins")).toHaveText(
    "Units never matter.",
  );
  await expectAccessible(editor);

  await press(page, "3 Enter");
  await expect(page.getByText("The guidelines have changed.")).toBeVisible();
  await expect(page.locator("ins")).toHaveText("Units never matter.");
  const second = await problemOn(page);
  await press(page, "3");
  await expectRatings(page, ["Negative"]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Got it" }).click();
  await press(page, "Enter");
  await expect(saving(page)).toHaveText("Saved");
  await page.reload();
  await problemOn(page);
  await expect(page.getByText("The guidelines have changed.")).toHaveCount(0);
  const all = await annotations(stepmark);
  expect([of(all, first).guidelines_version, of(all, second).guidelines_version]).toEqual([1, 2]);

  await source.fill("Mine.");
  await admin.api("PUT", "/projects/p/guidelines", { text: "Theirs." });
  await editor.getByRole("button", { name: "Publish version 3" }).click();
  await expect(editor.getByText("Someone else published version 3")).toBeVisible();
  await editor.getByRole("button", { name: "Keep my text" }).click();
  await editor.getByRole("button", { name: "Publish version 4" }).click();
  await expect(editor.getByText("Version 4 is published.")).toBeVisible();
  expect((await ada.api("GET", "/projects/p/guidelines")).text).toBe("Mine.");
});
