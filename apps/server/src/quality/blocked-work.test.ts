import { expect, test } from "vitest";
import { checkData } from "../operations/check-data.ts";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";
import { rated, team } from "../testing/team.ts";

const titles = async (scene) => {
  await scene.refresh("quality");
  return (await scene.admin.get("~/alerts")).map(({ title }) => title);
};
const faults = (scene) => checkData(scene.db).flatMap((check) => check.faults);
const decide = (person, id, ...ratings) =>
  person.call("PUT", `~/review/${id}`, { action: "label", labels: rated(...ratings) });

test("a pilot is counted, stops, says why it is stuck, and its tally follows reviews", async () => {
  const scene = await createScene();
  await scene.import(solutions(5));
  await scene.admin.call("POST", "~/pilot", { count: 2 });
  expect(await titles(scene)).toEqual(["The pilot needs two reviewers or admins, and has one."]);
  const rev = scene.person("rev", "reviewer");
  const claim = (person) => person.call("POST", "~/claim", { count: 5, stopAfterPilot: true });
  for (const [person, answers] of [
    [scene.admin, [1, 1]],
    [rev, [1, 2]],
  ]) {
    const { assignments } = await claim(person);
    expect((await person.get("~/desk")).pilot).toEqual({ labelled: 0, left: 2 });
    for (const [index, assignment] of assignments.entries()) await person.submit(assignment, answers[index]);
    expect((await person.get("~/desk")).pilot).toEqual({ labelled: 2, left: 0 });
    expect(await claim(person)).toEqual({ assignments: [], reason: "pilot-done" });
  }
  expect(await titles(scene)).toContain("Nobody can review 1 solution.");
  expect((await titles(scene)).join()).not.toContain("waiting for review");
  expect(await rev.get("~/review")).toMatchObject({
    total: 0,
    own: 1,
    unreviewable: 1,
    advice: expect.stringContaining("or end the pilot"),
  });

  const third = scene.person("third", "reviewer");
  const [{ id }] = (await third.get("~/review")).cases;
  await third.call("PUT", `~/review/${id}`, { action: "withdraw" });
  await decide(third, id, 1, -1);
  await scene.refresh("gold");
  expect((await scene.admin.get("~/gold-summary")).value.pilot).toEqual({
    waiting: 0,
    agreed: 1,
    disagreed: 0,
    decided: 1,
  });
  expect(await titles(scene)).toContain("The pilot is labelled.");
});

test("work with nobody at all to do it asks for annotators, and names an overlap only above one", async () => {
  const scene = await createScene();
  await scene.import(solutions(2));
  await scene.admin.call("POST", "~/claim", { count: 1 });
  await scene.admin.call("POST", "~/annotators/admin/actions", { action: "pause" });
  const details = async () => (await scene.admin.get("~/alerts")).map(({ detail }) => detail);
  expect(await details()).toContain("Invite annotators.");
  await scene.set({ overlap: 2 });
  expect(await details()).toContain(
    "Each needs 2 people. Invite annotators, or lower the overlap in Settings.",
  );
});

test("work that no annotator is left for is announced", async () => {
  const { scene, a } = await team("a", {}, solutions(2));
  await a.label(1);
  const act = (action) => scene.admin.call("POST", "~/annotators/a/actions", { action });
  await act("pause");
  await act("relabel");
  expect(await titles(scene)).toContain("2 solutions are queued, and no annotator can work.");
  await act("reinstate");
  expect(await titles(scene)).toEqual(["No annotator is left to label 2 solutions."]);
  scene.person("b");
  expect(await titles(scene)).toEqual([]);
});

test("work that is left when everyone has done their share is announced", async () => {
  const { scene, a } = await team("a", { maxTasksPerPerson: 1 }, solutions(2));
  await a.label(1);
  expect(await scene.admin.get("~/alerts")).toMatchObject([
    { detail: expect.stringContaining("their share") },
  ]);
  await scene.set({ maxTasksPerPerson: 2 });
  expect(await titles(scene)).toEqual([]);
});

test("a retake never holds a solution that the person has labelled", async () => {
  const { scene, a } = await team("a", { "screening.questions": 2 }, solutions(2));
  await a.label(1);
  await scene.admin.call("POST", "~/gold-promotions", { from: "finished", use: "screening" });
  expect(await a.claim()).toEqual({ assignments: [], reason: "screening-not-ready" });
  expect(await titles(scene)).toEqual(["a cannot begin the exam."]);
  await scene.import(goldQuestions(2), { as: "screening" });
  expect((await a.label(1)).map(({ problem }) => problem).sort()).toEqual(["gold 0", "gold 1"]);
});

test.each([
  [false, "screening"],
  [true, "failed"],
])("retiring someone's last question with enforce %s leaves them %s", async (enforce, status) => {
  const { scene, a } = await team("a", { "screening.questions": 3, "screening.passMark": 0.6 });
  await scene.import(goldQuestions(3), { as: "screening" });
  await a.label((_, index) => index, 2);
  const [last] = (await a.claim()).assignments;
  const { id } = (await scene.admin.get("~/gold")).golds.find(({ problem }) => problem === last.problem);
  const retire = (more) => scene.admin.call("PATCH", `~/gold/${id}`, { retired: true, ...more });
  expect(await retire({ dryRun: true })).toMatchObject({
    changes: [{ name: "a", to: "failed", needsConsent: true }],
    shortfall: { questions: 2, needed: 3 },
  });
  await retire({ enforce });
  expect((await a.get("~/desk")).status).toBe(status);
  expect(faults(scene)).toEqual([]);
});

test.each(["corrects it", "turns off the second look"])(
  "someone who works alone, and passes a wrong answer, finishes if she %s",
  async (remedy) => {
    const scene = await createScene();
    await scene.import([{ problem: "What is 2 + 2?", steps: ["The answer is 5."], expected_answer: "4" }]);
    const [task] = (await scene.admin.call("POST", "~/claim", { count: 1 })).assignments;
    await scene.admin.submit(task, -1);
    expect(await titles(scene)).toContain("Nobody can review 1 solution.");
    expect(JSON.stringify(await scene.admin.get("~/alerts"))).toContain("turn off Second look");
    if (remedy === "corrects it") await scene.admin.submit(task, 0);
    else await scene.set({ secondLook: false });
    expect((await scene.admin.get("~/progress")).states.done).toBe(1);
  },
);
