import { press, problemOn, setUp, sums } from "../labelling/scene.ts";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

// As a JSON number it would be rounded.
const PID = "123456789012345678901234";

test("a manager hires a crowd, and a participant goes from consent to their code", async ({
  stepmark,
  open,
}) => {
  const { invite } = await setUp(stepmark, sums(4), { maxTasksPerPerson: 2 });
  await stepmark.cli("project", "create", "secret");
  const manager = await open(await invite("lead", "manager"));
  await manager.getByRole("link", { name: "People", exact: true }).click();
  await expect(manager.getByRole("button", { name: "Remove" })).toHaveCount(1);
  await expect(manager.getByRole("button", { name: /Disable|New link/ })).toHaveCount(0);
  await manager.getByRole("button", { name: "Make a join link" }).click();
  await manager.getByLabel("Consent text").fill("Your ratings **train a model**.");
  await manager.getByLabel("People come from Prolific").check();
  await manager.getByLabel("Code for finishing").fill("DONE1");
  await manager.getByLabel("Code for being screened out").fill("OUT1");
  await manager.getByLabel("Code for no consent").fill("NO1");
  await expectAccessible(manager);
  await manager.getByRole("button", { name: "Make the link" }).click();
  await expect(manager.getByRole("button", { name: "Edit", exact: true })).toBeFocused();
  const url = (await manager.getByLabel("Address to join by").inputValue())
    .replace("{{%PROLIFIC_PID%}}", PID)
    .replace("{{%STUDY_ID%}}", "s1")
    .replace("{{%SESSION_ID%}}", "x1");

  const page = await open(null, url);
  const wayBack = page.getByRole("link", { name: "Return to Prolific" });
  await expect(page.getByText("train a model", { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "I do not agree" }).click();
  await expect(wayBack).toHaveAttribute("href", /cc=NO1$/);
  await page.reload();
  await page.getByRole("button", { name: "I agree, and join" }).click();
  const personalLink = await page.getByLabel("Your personal link").inputValue();
  await page.getByRole("link", { name: "Start" }).click();
  await problemOn(page);
  await press(page, "3 Enter");
  await expect(page.getByText("1 of 2 done")).toBeVisible();
  await page.goto(url);
  await problemOn(page);

  const other = await open(null, url);
  await expect(other.getByText("This id has joined already")).toBeVisible();
  await other.goto(personalLink);
  await other.getByRole("button", { name: "Go on in this browser" }).click();
  await problemOn(other);
  await press(other, "3 Enter");
  await expect(other.getByRole("link", { name: "Return to Prolific" })).toHaveAttribute("href", /cc=DONE1$/);
  await expectAccessible(other);

  // Every page that a manager is offered loads with nothing refused.
  const refused = [];
  manager.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  for (const link of await manager.getByRole("navigation", { name: "Project" }).getByRole("link").all()) {
    await link.click();
    await expect(manager.getByText("Loading")).toHaveCount(0);
    await expect(manager.getByRole("main")).not.toContainText("secret");
  }
  await manager.getByRole("link", { name: "Time", exact: true }).click();
  await expect(manager.getByText(PID)).toBeVisible();
  expect(refused).toEqual([]);
});
