import { expect, test } from "vitest";
import { labelled } from "../imports/testing/stored.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";
import { team } from "../testing/team.ts";

const change = (scene, action, filter, dryRun = false) =>
  scene.admin.call("POST", "~/solution-changes", { action, filter, dryRun });
const problemsOf = (tasks) => tasks.map((task) => task.problem);

test("queueing, prioritising and withdrawing change what annotators get, and leave gold alone", async () => {
  const scene = await createScene({ "gold.share": 0 });
  await scene.import(solutions(5), { as: "pool" });
  await scene.import(goldQuestions(1), { as: "gold" });
  const ada = scene.person("ada");
  expect(await change(scene, "queue", {}, true)).toEqual({ matched: 6, changed: 5 });
  expect((await ada.claim()).assignments).toEqual([]);

  await change(scene, "queue", { ids: "1,2,3,4" });
  await change(scene, "prioritise", { ids: "3,4" });
  await change(scene, "deprioritise", { ids: "4" });
  expect(await change(scene, "withdraw", { ids: "2,6" })).toEqual({ matched: 2, changed: 1 });
  expect(problemsOf(await ada.label(-1))).toEqual(["task 2", "task 0", "task 3"]);

  await change(scene, "queue", { state: "withdrawn" });
  expect(problemsOf(await ada.label(-1))).toEqual(["task 1"]);
  const { entries } = await scene.admin.get("~/audit-log");
  expect(entries.slice(0, 2).map((entry) => entry.summary)).toEqual([
    "Queued solution 2.",
    "Withdrew solution 2.",
  ]);
});

test("a withdrawal says what else its problems have, and takes that in only if asked", async () => {
  const scene = await createScene();
  const attempt = (problem, step, more = {}) => ({ problem, steps: [step], ...more });
  await scene.import([attempt("bad", "a"), attempt("bad", "b"), attempt("bad", "c"), attempt("good", "a")]);
  await scene.import([attempt("bad", "d", { gold: { first_error: [0] } })], { as: "gold" });
  expect((await change(scene, "withdraw", { ids: "1,2" }, true)).others).toEqual({ solutions: 1, gold: 1 });
  expect((await change(scene, "withdraw", { ids: "1" })).changed).toBe(1);
  const whole = (action) =>
    scene.admin.attempt("POST", "~/solution-changes", { action, filter: { ids: "2" }, wholeProblem: true });
  expect((await whole("relabel")).status).toBe(400);
  expect((await whole("withdraw")).body.changed).toBe(2);
  expect((await scene.admin.get("~/progress")).states).toMatchObject({ withdrawn: 3, queued: 1, gold: 1 });
});

test("a relabel opens one new round, keeps the old annotations and takes their vote away", async () => {
  const scene = await createScene();
  await scene.import(solutions(3));
  const ada = scene.person("ada");
  await ada.label((_, index) => [1, -1][index], 2);
  expect(await change(scene, "relabel", { finishReason: "found_error" })).toEqual({ matched: 1, changed: 1 });
  expect(await change(scene, "relabel", { ids: "1,3" })).toEqual({ matched: 2, changed: 0 });
  expect(problemsOf(await ada.label(3)).sort()).toEqual(["task 0", "task 2"]);
  expect(await scene.admin.get("~/solutions/1")).toMatchObject({
    round: 2,
    disagreed: false,
    consensus: { firstError: 3 },
    annotations: [{ round: 1 }, { round: 2 }],
  });
});

test("a relabel passes over what only a model has labelled", async () => {
  const scene = await createScene();
  const by = (kind) => solutions(1, kind, () => ({ annotations: [labelled(1, "x", { kind })] }));
  await scene.import([...by("model"), ...by("work")], { as: "pool" });
  expect(await change(scene, "relabel", {})).toEqual({ matched: 2, changed: 1 });
  expect(problemsOf(await scene.person("ada").label(1))).toEqual(["work 0"]);
});

test("a change reaches every match, past any page, and a misspelt filter changes nothing", async () => {
  const scene = await createScene();
  await scene.import(solutions(1300, "task", (index) => ({ metadata: { keep: index % 10 === 0 } })));
  const misspelt = { action: "withdraw", filter: { metadata: "keep=false" } };
  expect((await scene.admin.attempt("POST", "~/solution-changes", misspelt)).status).toBe(400);
  expect(await change(scene, "withdraw", { meta: "keep=false" })).toEqual({ matched: 1170, changed: 1170 });
  await applyAllChanges(scene.db);
  expect((await scene.admin.get("~/progress")).states).toMatchObject({ withdrawn: 1170, queued: 130 });
});

test("a contest of a verdict that a relabel replaced does not hold up the new one", async () => {
  const { scene, a, b, training } = await team("ab", { overlap: 2 });
  const [task] = await a.label(1);
  const labels = { steps: [{ rating: -1 }], finishReason: "found_error" };
  await scene.admin.call("PUT", "~/review/1", { action: "label", labels });
  await a.call("POST", `/assignments/${task.id}/contest`, { note: "Step 1 is right." });
  await change(scene, "relabel", {});
  for (const person of [a, b]) await person.label(2);
  expect(await training()).toHaveLength(1);
});
