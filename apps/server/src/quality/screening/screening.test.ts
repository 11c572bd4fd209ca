import { describe, expect, it } from "vitest";
import { createScene, goldQuestions, solutions } from "../../testing/scene.ts";

async function screened(bank, settings = {}) {
  const scene = await createScene(settings);
  await scene.import(solutions(3));
  await scene.import(goldQuestions(bank, "exam"), { as: "screening" });
  const row = async (name) => (await scene.admin.get(`~/annotators/${name}`)).annotator;
  const act = (name, action) => scene.admin.call("POST", `~/annotators/${name}/actions`, { action });
  return { scene, row, act };
}

const rightOn =
  (count, wrong = 2) =>
  (_, index) =>
    index < count ? 1 : wrong;
const problems = (assignments) => assignments.map((each) => each.problem);

describe("screening", () => {
  it("is passed with 23 of 30 and failed with 22, where giving up is a miss", async () => {
    const { scene, row } = await screened(30);
    const [ann, bo] = [scene.person("ann"), scene.person("bo")];
    await ann.label(rightOn(23), 30);
    await bo.label(rightOn(22, "give_up"), 30);
    expect(await row("ann")).toMatchObject({ status: "active", screening: { agreed: 23, answered: 30 } });
    expect(await row("bo")).toMatchObject({ status: "failed", screening: { agreed: 22, answered: 30 } });
    expect((await ann.claim()).assignments[0]).toMatchObject({ problem: "task 0", stage: "work" });
    expect(await bo.claim()).toEqual({ assignments: [], reason: "screening-failed" });
    expect((await bo.get("~/desk")).notice).toContain("agreed with gold on 22 of 30; 23 were needed");
  });

  it("gives nothing past the exam, and no result before its end, across a restart", async () => {
    const { scene, row } = await screened(12, { "screening.questions": 10 });
    const ann = scene.person("ann");
    const exam = (await ann.claim(100)).assignments;
    expect(exam.map(({ stage }) => stage)).toEqual(Array(10).fill("screening"));
    await ann.label(1, 9);
    await scene.restart();
    expect((await ann.claim(100)).assignments).toEqual(exam.slice(9));
    expect(await ann.get("~/desk")).toMatchObject({
      status: "screening",
      exam: { answered: 9, agreed: null },
    });
    expect((await row("ann")).screening).toMatchObject({ agreed: 9, answered: 9 });
  });

  it("is drawn and shuffled for each person", async () => {
    const { scene } = await screened(30);
    const [a, b] = await Promise.all(
      ["ann", "bo"].map(async (name) => problems((await scene.person(name).claim(30)).assignments)),
    );
    expect(a).not.toEqual(b);
    expect(a.toSorted()).toEqual(b.toSorted());
  });

  it("takes the first answer as final", async () => {
    const { scene, row } = await screened(2, { "screening.questions": 2 });
    const ann = scene.person("ann");
    const [first] = await ann.label(3, 1);
    await ann.submit(first, 1);
    await ann.label(1);
    expect(await row("ann")).toMatchObject({ status: "failed", screening: { agreed: 1 } });
  });

  it("makes annotators wait while there are too few questions, and tells the admin", async () => {
    const { scene } = await screened(29);
    const ann = scene.person("ann");
    expect(await ann.claim()).toEqual({ assignments: [], reason: "screening-not-ready" });
    expect((await scene.admin.get("~/alerts"))[0].title).toBe("Screening needs 30 questions and has 29.");
    await scene.import(goldQuestions(1, "one more"), { as: "screening" });
    expect((await ann.claim()).assignments[0].stage).toBe("screening");
  });

  it("takes back real work that was claimed before it was switched on", async () => {
    const scene = await createScene({ "screening.questions": 1 });
    await scene.import(solutions(1));
    const ann = scene.person("ann");
    await ann.claim();
    await scene.import(goldQuestions(1, "exam"), { as: "screening" });
    expect(problems((await ann.claim(5)).assignments)).toEqual(["exam 0"]);
    expect(problems((await scene.person("rev", "reviewer").claim(5)).assignments)).toEqual(["task 0"]);
  });

  it("is retaken on unseen questions as far as there are enough", async () => {
    const { scene, row, act } = await screened(7, { "screening.questions": 4 });
    const ann = scene.person("ann");
    const first = problems(await ann.label(0));
    await act("ann", "retake");
    const second = problems(await ann.label(1, 4));
    expect(second.filter((problem) => !first.includes(problem))).toHaveLength(3);
    expect(await row("ann")).toMatchObject({ status: "active", screening: { agreed: 4, answered: 4 } });
  });

  it("once failed, holds late work, and stays failed when the questions go", async () => {
    const scene = await createScene({ "screening.questions": 1 });
    await scene.import(solutions(1));
    const ann = scene.person("ann");
    const [early] = (await ann.claim()).assignments;
    await scene.import(goldQuestions(1), { as: "screening" });
    await ann.label(0);
    await ann.submit(early, 0);
    await scene.import(goldQuestions(1), { as: "gold" });
    expect((await scene.admin.get("~/annotators/ann")).annotator).toMatchObject({
      status: "failed",
      held: 1,
    });
  });

  it("can be waived", async () => {
    const { scene, act } = await screened(30);
    const ann = scene.person("ann");
    await ann.claim(3);
    await act("ann", "exempt");
    expect(problems((await ann.claim(2)).assignments)).toEqual(["task 0", "task 1"]);
  });

  it("comes after practice, which is explained at once and not graded", async () => {
    const { scene, row } = await screened(1, { "screening.questions": 1 });
    await scene.import(goldQuestions(1, "practice"), { as: "practice" });
    const ann = scene.person("ann");
    const [practice, question] = (await ann.claim(5)).assignments;
    expect(await ann.submit(practice, 0)).toEqual({
      saved: true,
      practice: { agreed: false, firstErrors: [1], explanation: "SECRET practice 0" },
    });
    expect(await ann.submit(question, 1)).toEqual({ saved: true });
    expect((await row("ann")).status).toBe("active");
  });

  it("shows its answers only when the admin says so, only to those who have finished, and not during a retake", async () => {
    const { scene, act } = await screened(2, { "screening.questions": 2 });
    const [ann, bo] = [scene.person("ann"), scene.person("bo")];
    const [answered] = await ann.label(0);
    await bo.label(0, 1);
    expect(await ann.get("~/feedback")).toEqual([]);
    await scene.set({ "screening.showAnswers": true });
    expect(await ann.get("~/feedback")).toHaveLength(2);
    expect((await ann.get(`/assignments/${answered.id}/feedback`)).verdict.explanation).toBe(
      `SECRET ${answered.problem}`,
    );
    expect(await bo.get("~/feedback")).toEqual([]);
    await act("ann", "retake");
    expect((await ann.attempt("GET", `/assignments/${answered.id}/feedback`)).status).toBe(404);
  });

  it("is exported with its flag and generation -1, and hidden gold with the other flag", async () => {
    const { scene } = await screened(1, { "screening.questions": 1, "gold.share": 1 });
    await scene.import(goldQuestions(1), { as: "gold" });
    await scene.person("ann").label(1, 3);
    const flags = (line) => [
      line.question.problem,
      line.is_initial_screening_question,
      line.is_quality_control_question,
      line.generation,
    ];
    expect((await scene.export()).map(flags)).toEqual([
      ["exam 0", true, false, -1],
      ["gold 0", false, true, null],
      [expect.stringMatching(/^task/), false, false, null],
    ]);
  });
});
