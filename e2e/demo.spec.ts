import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { CLI } from "./support/installation.ts";

/** Each page of the demo, with something that it must show. */
const PAGES = {
  "": "was paused after missing",
  "/solutions": "The roots of",
  "/solutions/70": "simulated-prm",
  "/gold": "Most often missed",
  "/gold/1": "Accepts",
  "/quality": "Where ratings differ",
  "/quality/simulated-hasty": "Answers to gold",
  "/review": "Start reviewing",
  "/models": "simulated-weak-prm",
  "/people": "simulated-careful",
  "/time": "simulated-steady",
  "/my-time": "time",
  "/data": "solutions.jsonl",
  "/guidelines": "Finding the first error",
  "/settings": "Pass mark",
  "/log": "passed screening",
};

test("the demo has something accessible on every page, signs three people in, and leaves nothing behind", async ({
  stepmark,
  open,
}) => {
  test.slow();
  const demo = spawn(process.execPath, [CLI, "demo", "--port", "0", "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const { links, data, project, url } = JSON.parse((await once(demo.stdout, "data"))[0]);
    const page = await open(null, links.admin);
    for (const [path, text] of Object.entries(PAGES)) {
      await page.goto(`${url}projects/${encodeURIComponent(project)}${path}`);
      await expect(page.getByRole("main"), path).toContainText(text, { ignoreCase: true });
      await expect(page.getByText("Loading…")).toHaveCount(0);
      await expectAccessible(page);
    }
    await page.goto(`${url}account`);
    await expect(page.getByText("This browser")).toBeVisible();
    await expectAccessible(page);

    await page.goto(links.reviewer);
    await expect(page.getByRole("button", { name: "Start reviewing" })).toBeVisible();
    await page.goto(links.annotator);
    await expect(page.getByText(/Practice/).first()).toBeVisible();
    await page.close();
    expect(await stepmark.run(["demo"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is not empty"),
    });
    demo.kill("SIGINT");
    await once(demo, "exit");
    expect(existsSync(data)).toBe(false);
  } finally {
    demo.kill();
  }
});
