import { triageOptionsSchema } from "@stepmark/core";
import { heldOutProblems } from "@stepmark/db";
import { expect, test } from "vitest";
import { inThisThread } from "../../testing/scene.ts";
import { sumSolution, UNSEEN_SLIP } from "../testing/arithmetic.ts";
import { createRunScene, times } from "../testing/run-scene.ts";
import { FAULTS } from "../testing/scripted-server.ts";
import { storeModelLabels } from "./store-model-labels.ts";
import { triage } from "./triage.ts";

const triageOf = (scene, options = {}) =>
  triage(scene.db, scene.project(), "m-judge", triageOptionsSchema.parse(options), inThisThread);
const storeLabels = (scene) => storeModelLabels(scene.db, scene.project(), "m-judge", inThisThread);

function trueFirstError({ steps }) {
  return steps.slice(0, 3).findIndex(({ text }) => {
    const [a, b, total] = text.match(/\d+/g).map(Number);
    return a + b !== total;
  });
}

test("triage measures what the judge missed, and the judge is compared with people and with gold", async () => {
  // Four errors that it sees, two that it overlooks, and six sound solutions.
  const scene = await createRunScene(
    times(12, (index) => sumSolution(index, index < 6 ? 1 : -1, index < 4 ? 1 : UNSEEN_SLIP)),
  );
  await scene.run("judge");
  expect(await triageOf(scene)).toEqual({ risky: 4, passed: 8, sampled: 8, generation: 1 });
  expect((await scene.report("judges"))[0].triages[0].missRate.value).toBeNull();
  await scene.person("ann").label(trueFirstError);

  const gold = times(4, (index) => ({
    ...sumSolution(50 + index, 0, index === 0 ? UNSEEN_SLIP : 1),
    gold: { first_error: [0] },
  }));
  await scene.import(gold, { as: "gold" });
  expect((await scene.run("judge", { only: "gold" })).plan).toMatchObject({ items: 4, calls: 4 });

  const [judge] = await scene.report("judges");
  expect(judge).toMatchObject({
    solutions: 16,
    firstError: { value: 10 / 12, n: 12 },
    gold: { value: 0.75, n: 4 },
    triages: [{ risky: 4, sampled: 8, hitRate: { value: 1, n: 4 }, missRate: { value: 0.25, n: 8 } }],
  });
  // Of 36 steps that both rated, 4 are negative to both, 2 to people alone and 30 to neither.
  expect(judge.correlation.value).toBeCloseTo((4 * 30) / Math.sqrt(4 * 32 * 6 * 30), 10);
  expect(judge.alpha.value).toBeCloseTo(1 - (71 * 2) / (10 * 62), 10);
});

test("triage samples a share of the rest, spares held-out problems, and a dry run queues nothing", async () => {
  const scene = await createRunScene(times(53, (index) => sumSolution(index, index < 3 ? 0 : -1)));
  await scene.run("judge");
  scene.db.insert(heldOutProblems).values({ problemId: 1, projectId: scene.project().id }).run();
  const queued = () =>
    scene.db.$client.prepare("select id from solutions where state = 'queued'").pluck().all();

  expect(await triageOf(scene, { dryRun: true })).toEqual({
    risky: 2,
    passed: 50,
    sampled: 20,
    generation: null,
  });
  expect((await triageOf(scene, { dryRun: true, threshold: 0.95 })).risky).toBe(52);
  expect(queued()).toEqual([]);
  await triageOf(scene, { sampleShare: 0.5 });
  expect(queued()).toHaveLength(27);
  expect(
    queued()
      .filter((id) => id <= 3)
      .sort(),
  ).toEqual([2, 3]);
});

test("a judge's ratings are exported only on request, marked as a model's, and never finish a solution", async () => {
  const scene = await createRunScene([sumSolution(0, 1), sumSolution(1)]);
  await scene.run("judge");
  expect(await scene.export({ modelLabels: true })).toEqual([]);
  expect(await storeLabels(scene)).toEqual({ stored: 2, unchanged: 0 });
  expect(await storeLabels(scene)).toEqual({ stored: 0, unchanged: 2 });
  expect(await scene.export()).toEqual([]);
  expect(await scene.export({ modelLabels: true })).toMatchObject([
    { labeler: "model:m-judge", label: { finish_reason: "found_error" }, is_model_label: true },
    { labeler: "model:m-judge", label: { finish_reason: "solution" }, is_model_label: true },
  ]);
  await triageOf(scene);
  expect(await scene.person("ann").label(trueFirstError)).toHaveLength(2);
});

test("a doubtful rating keeps its side, and a changed one becomes a new revision", async () => {
  const scene = await createRunScene([{ problem: "p", steps: ["one", "two"] }]);
  await scene.run("judge");
  await storeLabels(scene);
  const steps = [0, -1].map((rating, index) => ({
    step: index + 1,
    rating,
    confidence: 0.1,
    rationale: "?",
  }));
  scene.server.script = () => FAULTS.says(JSON.stringify({ steps }));
  await scene.run("judge", { temperature: 0.5 });
  expect(scene.scores()[0].stepScores).toEqual([0.51, 0.49]);
  await storeLabels(scene);
  const lines = await scene.export({ modelLabels: true });
  expect(lines.map(({ label }) => label.steps.map((step) => step.completions[0].rating))).toEqual([[0, -1]]);
});
