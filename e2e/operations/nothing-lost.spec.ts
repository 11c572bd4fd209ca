import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { seededRandom } from "../../packages/core/src/random.ts";
import { LABEL, press, problemOn, saving } from "../labelling/scene.ts";
import { expect, test } from "../support/fixtures.ts";
import { killRounds } from "./kill-rounds.ts";
import { label, logLines, populate, sums, verdict, withSqlite } from "./scene.ts";

test("every acknowledged submit is there exactly once after SIGKILL", async ({ idle }) => {
  const tally = await killRounds(idle, 3, seededRandom(9));
  expect(tally.faults).toEqual([]);
  expect(tally.acknowledged).toBeGreaterThan(2);
  expect(tally.cutOff).toBeGreaterThan(0);
});

test("SIGTERM finishes a request in flight, even if sent twice, and waits for no idle connection", async ({
  stepmark,
}) => {
  const ada = await populate(stepmark, 2, 0);
  const [{ id }] = (await ada.api("POST", "/projects/p/claim", { count: 1 })).assignments;
  const unused = connect(Number(new URL(stepmark.url).port), "127.0.0.1").on("error", () => {});
  const submit = request(`${stepmark.url}/api/v1/assignments/${id}/annotation`, {
    method: "PUT",
    headers: {
      authorization: `Bearer ${ada.token}`,
      "content-type": "application/json",
      expect: "100-continue",
    },
  });
  await once(submit, "continue");

  stepmark.server.kill("SIGTERM");
  const listening = () => fetch(`${stepmark.url}/healthz`).then(Boolean, () => false);
  await expect.poll(listening).toBe(false);
  stepmark.server.kill("SIGTERM");
  submit.end(JSON.stringify(verdict(2)));
  const [response] = await once(submit, "response");
  response.resume();
  expect(response.statusCode).toBe(200);

  await expect.poll(() => stepmark.server.exitCode).toBe(0);
  unused.destroy();
  expect(await stepmark.export("p")).toHaveLength(1);
});

test("a full disk gives a clear error, and the browser keeps the work until there is room", async ({
  stepmark,
  open,
}) => {
  test.skip(
    process.platform !== "linux",
    "It needs prlimit, which changes a running process's file size limit.",
  );
  const ada = await populate(stepmark, 5, 1);
  const admin = await stepmark.admin();
  const page = await open(ada, LABEL);
  await problemOn(page);
  await expect(saving(page)).toHaveText("Saved");
  const limitFiles = (bytes) =>
    execFileSync("prlimit", [`--pid=${stepmark.server.pid}`, `--fsize=${bytes}:`]);
  // Long enough ago that the next request tries to note the token's use.
  withSqlite(stepmark, (sqlite) => sqlite.exec("update credentials set used_at = used_at - 3600000"));

  // The next write gets part of a page out before it fails.
  limitFiles(statSync(join(stepmark.data, "stepmark.db-wal")).size + 1000);
  await press(page, "1 3 Enter");
  await expect(saving(page)).toHaveText("Server error: 1 submit kept in this browser");
  await expect(page.getByText("The disk may be full")).toBeVisible();
  await expect(ada.api("POST", "/projects/p/claim", { count: 4 })).rejects.toThrow(/507.*disk-error/);
  await expect(admin.api("POST", "/projects/p/exports", {})).rejects.toThrow(/507.*disk-error/);
  expect(await ada.api("GET", "/me")).toMatchObject({ name: "ada" });
  expect(logLines(stepmark)).toContainEqual(
    expect.objectContaining({ level: 50, status: 507, account: "ada" }),
  );
  await page.reload();
  await expect(page.getByText(/The disk may be full.*Your submits are kept in this browser/)).toBeVisible();

  limitFiles("unlimited");
  await expect(saving(page)).toHaveText("Saved");
  expect(await stepmark.export("p")).toHaveLength(2);
  expect(await stepmark.json("check")).toMatchObject({ ok: true });
  expect(logLines(stepmark).filter(({ status }) => status === 500)).toEqual([]);
  // The fixture fails a test in which the server logged errors, and these were wanted.
  stepmark.output = "";
});

test("an import that would fill the disk leaves no rows and no log, and labelling goes on", async ({
  stepmark,
}) => {
  test.skip(process.platform !== "linux", "It needs prlimit.");
  const ada = await populate(stepmark, 300, 1);
  const admin = await stepmark.admin();
  const large = sums(4000, "Large", (n) => ({ steps: [`${n} ${"x".repeat(4000)}`] }));
  const response = await fetch(`${stepmark.url}/api/v1/projects/p/uploads`, {
    method: "POST",
    headers: { authorization: `Bearer ${admin.token}`, "content-type": "application/octet-stream" },
    body: large.map((record) => JSON.stringify(record)).join("\n"),
  });
  execFileSync("prlimit", [`--pid=${stepmark.server.pid}`, "--fsize=8000000:"]);

  const { id } = await admin.api("POST", "/projects/p/imports", { upload: (await response.json()).upload });
  expect((await admin.api("GET", `/jobs/${id}?wait=50`)).error).toMatchObject({ code: "disk-full" });
  const count = (table) =>
    withSqlite(stepmark, (sqlite) => sqlite.prepare(`select count(*) from ${table}`).pluck().get());
  expect([count("imports"), count("solutions")]).toEqual([1, 300]);
  expect(statSync(join(stepmark.data, "stepmark.db-wal")).size).toBeLessThan(100_000);
  // These write more to the log than the limit would hold.
  expect(await label(ada, 299)).toHaveLength(299);
  expect(await stepmark.json("check")).toMatchObject({ ok: true });
});
