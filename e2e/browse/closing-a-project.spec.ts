import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { label, sums } from "./scene.ts";

test("people are paid by the time report, and the project is renamed, archived and deleted", async ({
  stepmark,
  open,
}) => {
  await stepmark.import("sums", sums(6));
  const [ada] = await stepmark.add("annotator", "sums", "ada");
  await label(ada, "sums", [1, 1, -1, 0, 2]);

  const own = await open(ada, "/projects/sums/my-time?from=2020-01-01");
  await expect(own.getByRole("region", { name: "Hours" })).toContainText("0.50");
  await expectAccessible(own);

  const page = await open(await stepmark.admin(), "/projects/sums/time");
  await page.getByRole("button", { name: "All time" }).click();
  await page.getByLabel("From").pressSequentially("01012020");
  await expect(page).toHaveURL(/from=2020-01-01/);
  await page.getByRole("button", { name: "All time" }).click();
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await expect(page.getByRole("row", { name: "ada 0.50 5" })).toBeVisible();
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("CSV by person").click(),
  ]);
  const csv = readFileSync(await download.path(), "utf8");
  expect(csv).toContain("ada,,,Asia/Tokyo,5,0.5,");
  expect(
    await stepmark.cli("report", "time", "--project", "sums", "--time-zone", "Asia/Tokyo", "--csv"),
  ).toBe(csv);

  const confirm = (name) => page.getByRole("dialog").getByRole("button", { name });
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Audit share").fill("0.4");
  await page.getByRole("button", { name: "Rename" }).click();
  await expect(page.getByRole("dialog")).toContainText("discards the settings that you have not saved");
  await page.getByLabel("New name").fill("old sums");
  await confirm("Rename").click();
  await expect(page).toHaveURL(/projects\/old%20sums\/settings/);
  await page.goto("/projects/sums/settings");
  await page.getByRole("link", { name: "Go on in old sums" }).click();
  await page.getByRole("button", { name: "Archive" }).click();
  await confirm("Archive").click();
  await expect(page.getByText("It is archived")).toBeVisible();
  await own.goto("/projects/old%20sums/label");
  await expect(own.getByText("This project is archived")).toBeVisible();

  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByLabel("Type old sums to confirm").fill("sums");
  await expect(confirm("Delete for good")).toBeDisabled();
  await page.getByLabel("Type old sums to confirm").fill("old sums");
  await confirm("Delete for good").click();
  await expect(page).toHaveURL(`${stepmark.url}/`);
  expect(await stepmark.json("project", "list")).toEqual([]);
});

test("a deletion that is killed half way is finished by the same command", async ({ idle }) => {
  await idle.import("sums", sums(8000));
  expect((await idle.run(["project", "delete", "sums"])).stderr).toContain("--confirm");
  const deleting = idle.spawn("project", "delete", "sums", "--confirm", "sums");
  await once(deleting.stderr, "data");
  deleting.kill("SIGKILL");
  await once(deleting, "exit");
  expect(await idle.json("project", "list")).toMatchObject([{ name: "sums (partly deleted, no. 1)" }]);
  expect(await idle.json("project", "delete", "sums", "--confirm", "sums")).toEqual({ name: "sums" });
  expect(await idle.json("project", "list")).toEqual([]);
});
