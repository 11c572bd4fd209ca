import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { SEED_FLAG } from "../scripts/test-seed.js";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { CLI } from "./support/installation.ts";

/** Each page of the demo, with something that it must show. */
const PAGES = {
  "": "was paused after missing",
  "/solutions": "The roots of",
  "/solutions?state=gold": "Step 2",
  "/solutions/1": "Rationales from simulated-model-judge",
  "/gold": "Most often missed",
  "/gold/113": "Accepts",
  "/quality": "of the training export is wrong",
  "/quality/simulated-hasty": "Answers to gold",
  "/review": "Start reviewing",
  "/models": "simulated-weak-prm",
  "/models?tab=select": "Convincing wrong answers",
  "/models?tab=held-out": "Their labelled solutions",
  "/models?tab=best-of-n": "held-out problems",
  "/models?tab=first-error": "Where simulated-prm and people disagree",
  "/models?tab=runs": "Are the steps needed?",
  "/people": "simulated-careful",
  "/time?from=2020-01-01": "simulated-steady",
  "/data": "solutions.jsonl",
  "/guidelines": "Finding the first error",
  "/settings": "Pass mark",
  "/log": "passed screening",
};
const OTHER_PROJECTS = {
  "Long reasoning (simulated)": { "/models?tab=reasoning": "sample-b", "/label": "Thinking" },
  "Coding agent (simulated)": { "/models?tab=steps": "Step accuracy", "/label": "page_count" },
};
const OWN_PAGES = { "/my-time?from=2020-01-01": "By day", "/feedback": "See why" };

/** The page itself, and any table in it, that is too wide to be seen without scrolling. */
const tooWide = (page) =>
  page
    .locator("html, .table-frame")
    .evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.ariaLabel ?? "page"),
    );

test("the demo has something accessible on every page, fits 800 pixels, signs four people in, and leaves nothing behind", async ({
  stepmark,
  open,
}) => {
  test.slow();
  const demo = spawn(process.execPath, [SEED_FLAG, CLI, "demo", "--port", "0", "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const { links, data, project, url } = JSON.parse((await once(demo.stdout, "data"))[0]);
    const page = await open(null, links.admin, { viewport: { width: 800, height: 720 } });
    await expect(page.getByRole("link", { name: "(simulated)" })).toHaveCount(3);
    const visit = async ([path, text], name = project) => {
      await page.goto(`${url}projects/${encodeURIComponent(name)}${path}`);
      await expect(page.getByRole("main"), path).toContainText(text, { ignoreCase: true });
      await expect(page.getByText("Loading…")).toHaveCount(0);
      await expectAccessible(page);
      expect(await tooWide(page), path).toEqual([]);
    };
    for (const each of Object.entries(PAGES)) await visit(each);
    for (const [name, pages] of Object.entries(OTHER_PROJECTS))
      for (const each of Object.entries(pages)) await visit(each, name);
    await page.goto(`${url}account`);
    await expect(page.getByText("This browser")).toBeVisible();
    await expectAccessible(page);

    await page.goto(links.experienced);
    for (const each of Object.entries(OWN_PAGES)) await visit(each);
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
