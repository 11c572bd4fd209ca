import { sums } from "../labelling/scene.ts";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("an import that is left running shows on return, and so does its end", async ({ stepmark, open }) => {
  await stepmark.cli("project", "create", "p");
  const admin = await stepmark.admin();
  const page = await open(admin, "/projects/p/data");
  const jobs = page.getByRole("region", { name: "Jobs" });
  const importAndReload = async (path) => {
    await page.getByLabel("File", { exact: true }).setInputFiles(path);
    // The page never learns how the job ends.
    await page.route("**/api/v1/jobs/*", () => {});
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await page.getByRole("button", { name: "Cancel" }).waitFor();
    await page.goto("about:blank");
    await page.unrouteAll();
    await page.goto("/projects/p/data");
  };

  await importAndReload(stepmark.file([...sums(2), { problem: "No steps", steps: 7 }], "bad.jsonl"));
  await expect(jobs.getByRole("alert")).toContainText(/The import of bad.jsonl failed.*Line 3/s);
  await expect(page.getByRole("table", { name: "Failed imports" })).toContainText(/bad.jsonl.*Line 3/s);
  await expect(page.locator("body")).not.toContainText("--skip");
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByRole("table", { name: "Failed imports" })).toBeVisible();
  await expect(jobs).toBeHidden();
  await importAndReload(stepmark.file(sums(2), "good.jsonl"));
  await expect(jobs).toContainText("Imported 2 new solutions from good.jsonl");
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("Undid the import of good.jsonl")).toBeVisible();
  await expect(page.getByText("Imported 2 new solutions")).toHaveCount(0);
});

test("a job that Stepmark started by itself is not announced", async ({ stepmark, open }) => {
  await stepmark.cli("project", "create", "p");
  const page = await open(await stepmark.admin(), "/projects/p/data");
  const running = ["weights", "promotion"].map((kind) => ({
    id: kind,
    kind,
    state: "running",
    actor: "admin",
    progress: 0.5,
  }));
  await page.route("**/projects/p/jobs?state=running*", (route) => route.fulfill({ json: running }));
  for (const job of running)
    await page.route(`**/jobs/${job.id}*`, (route) => route.fulfill({ json: { ...job, state: "done" } }));
  await page.goto("/projects/p/people");
  await expect(page.getByRole("region", { name: "Jobs" })).toHaveText("The promotion to gold has finished.");
});
