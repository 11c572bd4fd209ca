import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { modelLabelsFor } from "../apps/server/src/demo/model-labels.ts";
import { everySolution } from "../apps/server/src/demo/records.ts";
import { startScriptedServer } from "../apps/server/src/runs/testing/scripted-server.ts";
import { submissionFor } from "../bench/lib/client.ts";
import { SEED_FLAG } from "../scripts/test-seed.js";
import { press, problemPane } from "./labelling/scene.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { CLI } from "./support/installation.ts";
import { hasDatasets, python } from "./support/python.ts";

/** Gives a page's shell blocks one after the other, each run as it is printed. The fixture has started the server. */
function walkThrough(stepmark, name) {
  const text = readFileSync(`docs/${name}.md`, "utf8");
  expect(text.split(/\s+/).length).toBeLessThan(700);
  const blocksOf = (language) =>
    [...text.matchAll(new RegExp(`\`\`\`${language}\\n([^\`]+)`, "g"))].map(([, block]) => block);
  const left = blocksOf("sh").filter((block) => block !== "stepmark serve\n");
  const next = async (adapt = (block) => block) => {
    const script = `stepmark() { "${process.execPath}" ${SEED_FLAG} "${CLI}" "$@"; }\n${adapt(left.shift())}`;
    const env = { ...process.env, STEPMARK_DATA: stepmark.data };
    return (await promisify(execFile)("sh", ["-ec", script], { cwd: stepmark.folder, env })).stdout;
  };
  const lines = (file) =>
    readFileSync(join(stepmark.folder, file), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { next, left, lines, snippets: blocksOf("python") };
}

/** Labels, as a person would in the browser, all that a route gives them. */
async function labelAll({ api }, route, answer, body = {}, most = 100) {
  for (let done = 0; done < most; done++) {
    const [task] = (await api("POST", route, body)).assignments;
    if (!task) return;
    await api("PUT", `/assignments/${task.id}/annotation`, answer(task));
  }
}

test("from maths solutions to a training set", async ({ stepmark, open }) => {
  const { next, left, snippets } = walkThrough(stepmark, "first-maths");
  const truth = new Map(everySolution().map(({ line, firstError }) => [line.steps.join(), firstError]));
  const answer = ({ steps }) => submissionFor(truth.get(steps.map(({ text }) => text).join()), steps.length);
  const admin = await stepmark.admin();
  await next();
  expect(await next()).toContain("welcome#");
  const [rosa] = await stepmark.add("reviewer", "maths", "rosa");

  const page = await open(admin, "/projects/maths/gold");
  const confirm = async (name, fill) => {
    await page.getByRole("button", { name }).click();
    await fill(page.getByRole("dialog"));
    await page.getByRole("dialog").getByRole("button", { name }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
  };
  await confirm("Start a pilot", (dialog) => dialog.getByLabel("Solutions").fill("12"));
  for (const person of [admin, rosa])
    await labelAll(person, "/projects/maths/claim", answer, { stopAfterPilot: true });
  await page.reload();
  await confirm("Promote the agreed", async (dialog) => {
    await dialog.getByLabel("Use as").selectOption("screening");
    await dialog.getByLabel("How many").fill("4");
  });
  await confirm("Promote the agreed", (dialog) => dialog.getByLabel("Use as").selectOption("gold"));

  await next();
  for (const person of await stepmark.add("annotator", "maths", "ada", "ben"))
    await labelAll(person, "/projects/maths/claim", answer);
  await page.goto("/projects/maths");
  await expect(page.locator(".checklist .primary")).toHaveText("Spot-check");
  await labelAll(rosa, "/projects/maths/spot-checks/claim", answer, {}, 10);
  expect(await next()).toMatch(/^Wrong in the training export +0.* to .*[\s\S]*ada +active +4 \/ 4/);
  await next();
  expect(readFileSync(join(stepmark.folder, "maths-data/README.md"), "utf8")).toContain("spot checks");
  expect(left).toEqual([]);
  if (hasDatasets()) expect(await python(stepmark, ["-c", snippets[0]])).toMatch(/\] \[(True|False)/);
});

test("from a model's thinking to errors and corrections", async ({ stepmark, open }) => {
  const { next, left, lines } = walkThrough(stepmark, "first-reasoning");
  const admin = await stepmark.admin();
  await next();
  const page = await open(admin, "/projects/thinking/settings");
  await expect(page.getByRole("main").getByRole("heading", { level: 2 }).first()).toHaveText(
    "For long reasoning",
  );
  await expectAccessible(page);
  await page.getByRole("link", { name: "Start labelling" }).click();
  await expect(problemPane(page)).toContainText("divisible by 6 or by 10");
  await press(page, "3 3 ArrowDown 4 ArrowDown l End a Enter");
  await expect.poll(async () => (await admin.api("GET", "/projects/thinking/progress")).annotations).toBe(1);
  await page.close();
  await labelAll(admin, "/projects/thinking/claim", (task) =>
    modelLabelsFor("samples/reasoning/model-labels.json", task),
  );

  expect(await next()).toMatch(
    /sample-a.*\nErrors corrected +100% .* on 2 errors[\s\S]*sample-b.*\nErrors corrected +50% .* on 2 errors/,
  );
  await next();
  expect(lines("thinking.jsonl")[0].annotations[0].steps).toMatchObject([
    { rating: -1, follows_from: -1 },
    { rating: -1, follows_from: 0 },
    { rating: 1, tags: ["verification"] },
    { rating: 1, corrects: 0 },
    { rating: 1 },
    { rating: 1 },
  ]);
  expect(left).toEqual([]);
});

test("from an agent's logs to a measured judge", async ({ stepmark, open }) => {
  const { next, left, lines } = walkThrough(stepmark, "first-agent");
  const admin = await stepmark.admin();
  await next();
  const page = await open(admin, "/projects/agents");
  await expect(page.getByText("Measure a judge")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Export", exact: true }).click();
  await expect(page.getByLabel("Format")).toHaveValue("messages");
  await labelAll(admin, "/projects/agents/claim", (task) =>
    modelLabelsFor("samples/agent/model-labels.json", task),
  );
  expect(await next()).toContain("scores for 4 samples");
  const model = await startScriptedServer();
  await next((block) => block.replace("http://127.0.0.1:8000/v1", model.url)).finally(model.close);
  expect((await admin.api("GET", "/projects/agents/scorers")).map(({ name }) => name)).toContain(
    "local-judge",
  );

  // Of 22 turns, the judge passes one that is negative, and fails one that is neutral.
  expect(await next()).toMatch(/Step accuracy +90\.9% .* on 22 steps/);
  await next();
  expect(lines("rated.jsonl")).toHaveLength(4);
  expect(left).toEqual([]);
});

for (const [name, project, count, outcome] of [
  ["first-reasoning", "thinking", 5, undefined],
  ["first-agent", "agents", 4, "correct"],
])
  test(`${name} can be finished alone by someone who misses every error`, async ({ stepmark }) => {
    const admin = await stepmark.admin();
    await walkThrough(stepmark, name).next();
    await labelAll(admin, `/projects/${project}/claim`, ({ steps }) => ({
      steps: steps.map(({ role }) => ({ rating: !role || role === "assistant" ? 1 : null })),
      finishReason: "solution",
      outcome,
      activeMs: 150_000,
    }));
    expect((await admin.api("GET", `/projects/${project}/progress`)).states.done).toBe(count);
  });
