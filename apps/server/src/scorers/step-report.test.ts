import { readFileSync } from "node:fs";
import { stepOptionsSchema } from "@stepmark/core";
import { describe, expect, test } from "vitest";
import { createScene, inThisThread, PUBLIC_DATA, publicPath, readPublicJson } from "../testing/scene.ts";
import { reportSteps } from "./step-report.ts";

const report = (scene, options) =>
  reportSteps(scene.db, scene.project(), inThisThread, stepOptionsSchema.parse({ scorer: "m", ...options }));
const valuesOf = ({ figures }) => Object.values(figures).map(({ value }) => value);

const ROWS = [
  {
    question: "a",
    steps: ["a1", "a2", "a3"],
    labels: [1, -1, 0],
    step_scores: [0.9, 0.2, 0.8],
    subject: "logic",
  },
  { question: "b", steps: ["b1", "b2"], labels: [1, -1], step_scores: [0.3, 0.6], subject: "algebra" },
];

test("each figure of each group leads to the steps that were missed", async () => {
  const scene = await createScene();
  await scene.import(ROWS, { scorer: "m" });
  await scene.refresh("steps", stepOptionsSchema.parse({ scorer: "m", by: "subject" }));
  const { value } = await scene.admin.get("~/evaluations/steps?scorer=m&by=subject");
  expect([value.keys, valuesOf(value.overall)]).toEqual([
    ["subject"],
    [2 / 5, 1 / 2, (2 / 3 + 1 / 2) / 2, 5 / 6],
  ]);
  expect(value.breakdown.map((each) => [each.group, ...valuesOf(each)])).toEqual([
    ["algebra", 0, 0, 0, 0],
    ["logic", 2 / 3, 1, 1, 1],
  ]);
  const missed = async (query) =>
    (await scene.admin.get(`~/evaluations/steps/missed?scorer=m&by=subject&${query}`)).misses;
  expect((await missed("figure=stepAccuracy")).map(({ text }) => text)).toEqual(["b1", "b2", "a3"]);
  expect(await missed("figure=stepAccuracy&group=1")).toMatchObject([
    { problem: "a", step: 2, labelled: 0, predicted: 1, score: 0.8 },
  ]);
  expect(await missed("figure=firstErrorAccuracy")).toMatchObject([
    { problem: "b", text: "b2", labelled: 1, predicted: 0 },
  ]);
});

test("making gold of labelled solutions changes no figure", async () => {
  const scene = await createScene();
  await scene.import(ROWS, { scorer: "m" });
  const before = report(scene).overall;
  expect((await scene.import(ROWS, { as: "gold" })).gold).toBe(2);
  expect(report(scene).overall).toEqual(before);
});

test("automatic labels are used only on request", async () => {
  const scene = await createScene();
  await scene.import(ROWS, { scorer: "m", labelsBy: "model" });
  expect([false, true].map((modelLabels) => report(scene, { modelLabels }).overall.steps)).toEqual([0, 5]);
});

describe.skipIf(!PUBLIC_DATA)("AgentProcessBench's reference figures", () => {
  const path = (name) => publicPath(`labelled/${name}`);

  test("HotpotQA", async () => {
    const scene = await createScene({ protocol: "every-step" });
    await scene.import(path("agentprocessbench-hotpotqa.jsonl"));
    await scene.import(path("agentprocessbench-hotpotqa-rater-gpt-5.2.jsonl"), { scorer: "m" });
    expect(report(scene).overall.figures).toMatchObject({
      stepAccuracy: { value: 0.83, n: 100 },
      firstErrorAccuracy: { value: 0.8, n: 40 },
    });
  });

  test("BFCL, whose labels are published apart from the messages", async () => {
    const scene = await createScene({ protocol: "every-step" });
    const labels = path("agentprocessbench-bfcl-labels.jsonl");
    const standIns = readFileSync(labels, "utf8")
      .trim()
      .split("\n")
      .map((line) => {
        const { record_id: id, step_labels: rated } = JSON.parse(line);
        const length = Math.max(...Object.keys(rated).map(Number)) + 1;
        return {
          id,
          messages: Array.from({ length }, (_, index) => ({
            role: index in rated ? "assistant" : "user",
            content: id,
          })),
        };
      });
    await scene.import(standIns);
    expect(await scene.import(labels)).toMatchObject({ annotations: 40, labelled: 40 });
    const raters = readPublicJson("labelled/expected.json").filter((set) => set.against);
    expect(raters).toHaveLength(2);
    for (const { file, against } of raters) {
      await scene.import(path(file), { scorer: file });
      expect(report(scene, { scorer: file }).overall.figures).toMatchObject({
        stepAccuracy: { value: expect.closeTo(against.stepAccuracy, 6), n: against.steps },
        firstErrorAccuracy: { value: against.firstErrorAccuracy, n: against.traces },
      });
    }
  });
});
