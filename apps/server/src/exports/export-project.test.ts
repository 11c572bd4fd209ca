import { exportOptionsSchema } from "@stepmark/core";
import { expect, test } from "vitest";
import { copyOf, labelled, stepmarkText } from "../imports/testing/stored.ts";
import { createScene, goldQuestions, inThisThread, solutions, verdict } from "../testing/scene.ts";
import { exportToFile } from "./export-project.ts";

test("a new annotation has exactly phase 2's shape and spelling, and no name", async () => {
  const scene = await createScene();
  await scene.import([
    { problem: "Café?", ground_truth_answer: "1", answer: "2", steps: ["a", "b", "c", "d"] },
  ]);
  const ann = scene.person("Ann Example");
  await ann.label({
    steps: [{ rating: 1 }, { rating: 0 }, { rating: -1 }],
    finishReason: "found_error",
    activeMs: 900,
  });
  const step = (text, rating, chosen) =>
    `{"completions": [{"text": "${text}", "rating": ${rating}, "flagged": null}], "human_completion": null, "chosen_completion": ${chosen}}`;
  const { text } = await scene.exportText();
  expect(text.replace(/"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}"/, "TIME")).toBe(
    `{"labeler": "${ann.user.labeler}", "timestamp": TIME, "generation": null, ` +
      '"is_quality_control_question": false, "is_initial_screening_question": false, ' +
      '"question": {"problem": "Caf\\u00e9?", "ground_truth_solution": null, "ground_truth_answer": "1", ' +
      '"pre_generated_steps": ["a", "b", "c", "d"], "pre_generated_answer": "2", "pre_generated_verifier_score": null}, ' +
      `"label": {"steps": [${step("a", 1, 0)}, ${step("b", 0, 0)}, ${step("c", -1, null)}], ` +
      '"total_time": 900, "finish_reason": "found_error"}}\n',
  );
});

/** Imported, corrected, given-up and superseded annotations, beside pooled, queued and lone records. */
async function workedScene() {
  const scene = await createScene({ "gold.share": 0 });
  const benchmark = scene.file([
    { id: "pb", generator: "m", problem: "pb", steps: ["a", "b", "c", "d"], label: 0 },
  ]);
  await scene.import(benchmark);
  await scene.import(benchmark, { withoutLabels: true });
  await scene.import(
    solutions(4, "task", (index) => ({ generation: 1, metadata: { index }, unknown: [index] })),
  );
  await scene.import(solutions(1, "pooled"), { as: "pool" });
  await scene.import(goldQuestions(1), { as: "pool" });
  await scene.import([{ problem: "alone", answer: "1" }]);
  const ann = scene.person("ann");
  const [, second] = await ann.label(1, 3);
  await ann.submit(second, verdict(2));
  await ann.label("give_up", 1);
  return scene;
}

test("a stepmark export goes into a new project and out again unchanged", async () => {
  const scene = await workedScene();
  const exported = await stepmarkText(scene);
  for (const key of [
    "superseded",
    "earlier_revisions",
    "give_up",
    "placement",
    "gold",
    "consensus",
    "unknown",
  ])
    expect(exported).toContain(`"${key}"`);
  expect(await stepmarkText(await copyOf(scene))).toBe(exported);
});

test.each(["stepmark", "prm800k"])("a project's own %s export adds nothing to it", async (format) => {
  const scene = await workedScene();
  const before = (await scene.exportText()).text;
  const summary = await scene.import(scene.file((await scene.exportText({ format })).text));
  expect(summary).toMatchObject({ solutions: 0, problems: 0, annotations: 0, queued: 0 });
  expect((await scene.exportText()).text).toBe(before);
});

test.each(["stepmark", "prm800k"])(
  "a branching project's own %s export adds no annotation",
  async (format) => {
    const scene = await createScene({ protocol: "branching" });
    await scene.import([{ problem: "Why?", answer: "7" }]);
    const steps = [{ rating: null, written: "So.\n\n# Answer\n\n7" }];
    await scene.person("ann").label({ steps, finishReason: "solution", activeMs: 60_000 });
    const summary = await scene.import(scene.file((await scene.exportText({ format })).text));
    expect([summary.annotations, (await scene.export()).length]).toEqual([0, 1]);
  },
);

test("a kept export and its card come back unchanged after more work, and are never overwritten", async () => {
  const scene = await createScene();
  await scene.import(solutions(2));
  const ann = scene.person("ann");
  await ann.label(1, 1);
  const { text } = await scene.exportText();
  const keep = () =>
    exportToFile(
      scene.db,
      scene.project(),
      exportOptionsSchema.parse({ keepAs: "v1", card: true }),
      inThisThread,
    );
  const { card } = await keep();
  await ann.label(2);
  await scene.restart();
  await expect(keep()).rejects.toThrow("never overwritten");
  expect(await scene.admin.get("~/exports/v1")).toBe(text);
  expect(await scene.admin.get("~/exports/v1.card")).toBe(card);
  expect(await scene.export()).toHaveLength(2);
});

test("a model's labels are exported only on request, and counted when they are not", async () => {
  const scene = await createScene();
  await scene.import(solutions(1, "task", () => ({ annotations: [labelled(1, "m", { kind: "model" })] })));
  expect((await scene.exportText()).summary).toMatchObject({ records: 0, passedOver: { modelLabels: 1 } });
  expect(await scene.export({ modelLabels: true })).toMatchObject([{ is_model_label: true }]);
});

test("TRL's options reach its rows", async () => {
  const scene = await createScene();
  const steps = [{ rating: 0 }, { rating: -1, alternatives: [{ text: "2", rating: 1 }] }];
  await scene.import(solutions(1, "task", () => ({ annotations: [labelled(1, "x", { steps })] })));
  const labels = async (options) =>
    (await scene.export({ format: "trl", ...options })).map((row) => row.labels);
  expect(await labels()).toEqual([[true, false]]);
  expect(await labels({ neutral: "negative", alternatives: true })).toEqual([
    [false, false],
    [false, true],
  ]);
});

test("what an unfinished import has added to a stored solution is in no export", async () => {
  const scene = await createScene();
  const record = (id, firstError) =>
    solutions(1, "task", () => ({ id, annotations: [labelled(firstError, id)] }));
  const exports = async () => {
    const texts = [];
    for (const options of [{}, { format: "stepmark" }, { training: true }])
      texts.push((await scene.exportText(options)).text);
    return texts;
  };
  await scene.import(record("first", 1));
  const before = await exports();
  const { id } = await scene.import(record("second", 1));
  for (const [index, text] of (await exports()).entries()) expect(text).not.toBe(before[index]);
  scene.db.$client.prepare("update imports set hidden = 1 where id = ?").run(id);
  expect(await exports()).toEqual(before);
});
