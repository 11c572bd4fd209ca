import { expect, test } from "vitest";
import { checkData } from "../../operations/check-data.ts";
import { createScene, goldQuestions, inThisThread, solutions } from "../../testing/scene.ts";
import { rated } from "../../testing/team.ts";
import { findFit, refitWeights } from "./refit-weights.ts";

const faults = (scene) => checkData(scene.db).flatMap((check) => check.faults);
const firstErrors = async (scene, options) =>
  (await scene.export({ training: true, force: true, ...options })).map(
    ({ label }) => label.steps.length - 1,
  );
const refit = (scene) => refitWeights(scene.db, scene.project(), inThisThread);
const states = async (scene) => (await scene.admin.get("~/progress")).states;

async function roundTrip(scene) {
  const copy = await createScene();
  await copy.import(await scene.export({ format: "stepmark" }));
  return copy;
}

/** Gold shows that `sharp` is right and that `a` and `b` mostly are not, without pausing anyone. */
async function measured(settings, count) {
  const scene = await createScene({
    "gold.share": 1,
    "screening.passMark": 0,
    "agreement.annotator": 0,
    ...settings,
  });
  await scene.import(solutions(count));
  await scene.import(goldQuestions(12), { as: "gold" });
  const [sharp, a, b] = ["sharp", "a", "b"].map((name) => scene.person(name));
  await sharp.label(1, 12);
  for (const person of [a, b]) await person.label((_, index) => [1, 0, 3][index % 3], 12);
  await scene.set({ "gold.share": 0 });
  return { scene, sharp, a, b };
}

test("one reliable vote outweighs two careless ones, a reviewer outweighs all, and annotators see no weight", async () => {
  const { scene, sharp, a, b } = await measured({ overlap: 3 }, 2);
  await sharp.label(1);
  for (const person of [a, b]) await person.label(2);
  expect(await firstErrors(scene)).toEqual([2, 2]);

  await scene.set({ consensus: "weighted" });
  expect(await firstErrors(scene)).toEqual([1, 1]);
  expect(faults(scene)).toEqual([]);
  const options = { training: true, force: true, format: "stepmark" };
  expect((await scene.exportText(options)).text).toBe((await scene.exportText(options)).text);
  expect(await firstErrors(await roundTrip(scene))).toEqual([1, 1]);
  const { weights } = await scene.admin.get("~/quality");
  expect(weights.labelers.at(-1)).toMatchObject({
    name: "sharp",
    evidence: { gold: 12, reviewed: 0, shared: 2 },
  });
  expect(
    (await scene.admin.get("~/solutions/1")).weighing.votes.map(({ name, firstError }) => [name, firstError]),
  ).toEqual([
    ["sharp", 1],
    ["a", 2],
    ["b", 2],
  ]);

  await scene.admin.call("PUT", "~/review/1", { action: "label", labels: rated(-1) });
  expect(await firstErrors(scene)).toEqual([0, 1]);
  expect(await firstErrors(scene, { minConfidence: 0.999 })).toEqual([0]);
  for (const path of ["~/feedback", "~/desk", "~/history"]) await a.get(path);
  expect(a.seen.join()).not.toMatch(/accuracy|confidence|weigh/i);

  await scene.set({ consensus: "majority" });
  expect(await firstErrors(scene)).toEqual([0, 2]);
  await expect(firstErrors(scene, { minConfidence: 0.5 })).rejects.toThrow("whose consensus is weighted");
});

test("a solution gets annotators until it is sure enough, and then goes to review", async () => {
  const { scene, sharp, a, b } = await measured({ consensus: "weighted", confidence: 0.7, maxOverlap: 2 }, 3);
  await refit(scene);
  await sharp.label(1, 1);
  expect(await states(scene)).toMatchObject({ done: 1 });
  await a.label(2, 2);
  expect(await states(scene)).toMatchObject({ done: 1, disputed: 2 });
  await sharp.label(2, 1);
  await b.label(0, 1);
  expect(await states(scene)).toMatchObject({ done: 2, review: 1 });
  expect(await sharp.label(1)).toEqual([]);
  expect(faults(scene)).toEqual([]);
});

test("the least sure verdicts go to review, and stay out of training until decided", async () => {
  const { scene, sharp, a } = await measured({ consensus: "weighted" }, 4);
  await sharp.label(1, 2);
  await a.label(1, 1);
  await sharp.label(1, 1);
  // The server refits by itself.
  await expect
    .poll(() => findFit(scene.db, scene.project().id)?.leastSure, { timeout: 30_000 })
    .toHaveLength(4);
  expect(await scene.admin.call("POST", "~/least-sure-reviews", { count: 1 })).toEqual({ sent: 1 });
  expect((await scene.admin.get("~/review")).cases).toMatchObject([{ id: 3, reason: "uncertain" }]);
  expect(await firstErrors(scene)).toEqual([1, 1, 1]);
  expect(await firstErrors(await roundTrip(scene))).toEqual([1, 1, 1]);
  expect(faults(scene)).toEqual([]);
  await scene.admin.call("PUT", "~/review/3", { action: "label", labels: rated(-1) });
  expect(await firstErrors(scene)).toEqual([1, 1, 0, 1]);
});

test("imported annotations are weighed with no gold", async () => {
  const elsewhere = await createScene({ overlap: 2, maxOverlap: 2, "agreement.annotator": 0 });
  await elsewhere.import(solutions(30));
  const truth = ({ problem }) => Number(problem.split(" ")[1]) % 4;
  await elsewhere.person("good").label(truth);
  await elsewhere.person("fine").label(truth, 20);
  await elsewhere.person("poor").label((task, index) => (truth(task) + 1 + (index % 3)) % 4);
  const scene = await createScene({ consensus: "weighted" });
  await scene.import(await elsewhere.export());
  expect(faults(scene)).toEqual([]);
  expect(await firstErrors(scene)).toEqual(Array.from({ length: 30 }, (_, index) => index % 4));
  expect(faults(scene)).toEqual([]);
});
