import { seededRandom } from "@stepmark/core";
import { describe, expect, it } from "vitest";
import { claimAssignments } from "../../labelling/claim-assignments.ts";
import { submitAnnotation } from "../../labelling/submit-annotation.ts";
import { createScene, goldQuestions, solutions, verdict } from "../../testing/scene.ts";

const isGold = ({ problem }) => problem.startsWith("gold");

async function withGold(tasks, golds, settings) {
  const scene = await createScene(settings);
  await scene.import(solutions(tasks));
  await scene.import(goldQuestions(golds), { as: "gold" });
  return scene;
}

describe("hidden gold", () => {
  it("is mixed in at gold.share, at no fixed interval, and never twice", async () => {
    const scene = await withGold(400, 200, { "gold.share": 0.2 });
    const { user } = scene.person("ann");
    const random = seededRandom(1);
    const served = Array.from({ length: 400 }, () => {
      const [assignment] = claimAssignments(scene.db, scene.project(), user, 1, random).assignments;
      submitAnnotation(scene.db, user, assignment.id, verdict(1));
      return assignment;
    });
    const places = served.flatMap((each, index) => (isGold(each) ? [index] : []));
    // 80 are expected, with a standard deviation of 8.
    expect(Math.abs(places.length - 80)).toBeLessThan(24);
    expect(new Set(places.slice(1).map((place, index) => place - places[index])).size).toBeGreaterThan(5);
    expect(new Set(served.map(({ problem }) => problem)).size).toBe(400);
  });

  it("gives nothing away in any response to an annotator until its batch is released", async () => {
    const scene = await withGold(4, 3, {
      "gold.share": 1,
      "gold.feedbackBatch": 3,
      "screening.questions": 2,
    });
    await scene.import(goldQuestions(2, "exam"), { as: "screening" });
    const ann = scene.person("ann");
    const exam = await ann.label(1, 2);
    const held = (await ann.claim(4)).assignments;
    expect(held.map(isGold)).toEqual([true, true, true, false]);

    /** All that can be learnt of one assignment, with its own id and text masked. */
    const probe = async (assignment, at) => {
      const answers = [
        assignment,
        await ann.attempt("PUT", `/assignments/${assignment.id}/annotation`, verdict(at)),
      ];
      for (const [method, path, body] of [
        ["GET", ""],
        ["GET", "/feedback"],
        ["POST", "/contest", { note: "?" }],
        ["PUT", "/annotation", verdict(3)],
      ]) {
        answers.push(await ann.attempt(method, `/assignments/${assignment.id}${path}`, body));
      }
      const { submittedAt: _, ...entry } = (await ann.get("~/history")).find(
        ({ id }) => id === assignment.id,
      );
      const { status, notice, feedback } = await ann.get("~/desk");
      const seen = JSON.stringify([
        answers.map(({ headers: _, ...rest }) => rest),
        entry,
        status,
        notice,
        feedback,
        await ann.get("~/feedback"),
      ]);
      return seen.replaceAll(assignment.id, "ID").replaceAll(assignment.problem, "PROBLEM");
    };
    const work = await probe(held[3], 0);
    expect(await probe(held[0], 0)).toBe(work);
    expect(await probe(held[1], 0)).toBe(work);
    expect(await probe(held[2], 1)).toBe(
      work.replace(JSON.stringify(verdict(0).steps), JSON.stringify(verdict(1).steps)),
    );
    for (const { id } of exam) await ann.attempt("GET", `/assignments/${id}/feedback`);
    for (const path of ["/me", "~/guidelines", "~/my-time"]) await ann.get(path);
    expect(ann.seen.join()).not.toMatch(/SECRET|firstErrors|first_error|accepted|explanation/);

    await ann.label(0, 1);
    expect((await ann.get("~/feedback")).map(({ id }) => id)).toEqual([held[1].id, held[0].id]);
    expect((await ann.get(`/assignments/${held[0].id}/feedback`)).verdict).toEqual({
      firstErrors: [1],
      explanation: `SECRET ${held[0].problem}`,
    });
  });

  it("is graded on the first submission, by the first error alone", async () => {
    const scene = await withGold(1, 2, { "gold.share": 1 });
    const ann = scene.person("ann");
    const [first, second] = (await ann.claim(2)).assignments;
    await ann.submit(first, 2);
    await ann.submit(first, 1);
    await ann.submit(second, { steps: [{ rating: 0 }, { rating: -1 }], finishReason: "found_error" });
    expect((await scene.admin.get("~/annotators/ann")).annotator.gold).toEqual({ agreed: 1, answered: 2 });
  });

  it("is not served once the real work has run out", async () => {
    const scene = await withGold(1, 5, { "gold.share": 0 });
    const ann = scene.person("ann");
    await ann.label(1);
    await scene.set({ "gold.share": 1 });
    expect(await ann.claim(5)).toEqual({ assignments: [], reason: "done" });
  });

  it("leaves work marked unchecked once it has run out, until there is more, and while it is off", async () => {
    const scene = await withGold(4, 1, { "gold.share": 0.5 });
    const { user } = scene.person("ann");
    /** A draw under the share asks for gold. */
    const label = (draw) => {
      const [assignment] = claimAssignments(scene.db, scene.project(), user, 1, () => draw).assignments;
      submitAnnotation(scene.db, user, assignment.id, verdict(1));
    };
    for (const draw of [0.9, 0.1, 0.9]) label(draw);
    expect((await scene.admin.get("~/alerts")).map(({ title }) => title)).toContain(
      "ann has seen all the hidden gold.",
    );
    await scene.import(goldQuestions(1, "more"), { as: "gold" });
    label(0.9);
    await scene.set({ "gold.share": 0 });
    label(0.9);
    const lines = (await scene.export({ format: "stepmark" })).slice(0, 4);
    expect(lines.map((line) => line.annotations[0].unchecked ?? false)).toEqual([false, true, false, true]);
  });

  it("is suspended when most of four qualified annotators miss it, until the admin has checked it", async () => {
    const scene = await withGold(9, 1, { "gold.share": 1 });
    const state = async () => (await scene.admin.get("~/gold")).golds[0];
    for (const [name, answer] of [
      ["a", 2],
      ["b", 1],
      ["c", 2],
    ])
      await scene.person(name).label(answer, 1);
    expect((await state()).state).toBe("active");
    await scene.person("d").label("give_up", 1);
    expect(await state()).toMatchObject({
      state: "suspended",
      answered: 4,
      missed: 3,
      choseInstead: [
        { firstError: 2, count: 2 },
        { firstError: null, count: 1 },
      ],
    });
    expect((await scene.admin.get("~/annotators/a")).annotator).toMatchObject({
      gold: { answered: 0 },
      evidence: 0,
    });
    const e = scene.person("e");
    expect((await e.label(1, 1)).map(isGold)).toEqual([false]);

    await scene.admin.call("PATCH", `~/gold/${(await state()).id}`, {});
    expect((await e.label(2, 1)).map(isGold)).toEqual([true]);
    expect((await state()).state).toBe("active");
    expect((await scene.admin.get("~/annotators/a")).annotator.gold).toEqual({ agreed: 0, answered: 1 });
  });

  it("is not suspended by the misses of people who failed screening", async () => {
    const scene = await createScene({ "screening.questions": 1 });
    await scene.import(goldQuestions(1), { as: "screening" });
    for (const name of "abcd") await scene.person(name).label(2);
    await scene.person("e").label(1);
    expect((await scene.admin.get("~/gold")).golds[0]).toMatchObject({
      state: "active",
      answered: 1,
      missed: 0,
    });
  });
});

describe("the gold's summary", () => {
  it("warns of guessing and tells, and says how much gold is needed and left", async () => {
    const scene = await createScene({ "gold.share": 0.2, overlap: 2 });
    await scene.import(solutions(40, "task", () => ({ ground_truth_answer: "1" })));
    await scene.import(
      [...goldQuestions(3), ...solutions(1, "clean", () => ({ gold: { first_error: [-1, 3] } }))],
      { as: "gold" },
    );
    for (const name of "abcd") scene.person(name);
    await scene.refresh("gold");
    const { value } = await scene.admin.get("~/gold-summary");
    expect(value.guesses.gold).toEqual([
      { strategy: "always no error", agreed: 1, of: 4, passes: false },
      { strategy: "always step 2", agreed: 3, of: 4, passes: true },
      { strategy: "always the last step", agreed: 1, of: 4, passes: false },
    ]);
    expect(value.tells).toEqual(["0% of the gold has an expected answer, against 100% of the real work."]);
    // Each of four people does 20 real tasks, which come with one gold for every four.
    expect(value.supply).toMatchObject({ needed: 5, leastUnseen: { unseen: 4, tasks: 16 } });
  });
});

describe("a pilot", () => {
  it("goes to trusted people only, and what they agree on becomes gold", async () => {
    const scene = await createScene();
    await scene.import(solutions(10));
    await scene.admin.call("POST", "~/pilot", { count: 4 });
    const ann = scene.person("ann");
    expect(await ann.label(0)).toHaveLength(6);
    await scene.admin.label(2);
    await scene.person("rev", "reviewer").label((_, index) => (index === 0 ? 1 : 2));
    expect(
      await scene.admin.call("POST", "~/gold-promotions", { from: "pilot", use: "screening", minVotes: 2 }),
    ).toEqual({ promoted: 3 });
    expect((await scene.admin.get("~/gold")).golds).toMatchObject(
      Array(3).fill({ use: "screening", firstErrors: [2], onProbation: false }),
    );
    expect(await scene.admin.call("DELETE", "~/pilot")).toEqual({ solutions: 1 });
  });
});

describe("writing gold", () => {
  it("refuses a verdict that nobody could give, and stores nothing", async () => {
    const scene = await createScene();
    const write = (firstErrors) =>
      scene.admin.attempt("POST", "~/gold", {
        solution: { problem: "p", steps: ["a", "b"] },
        verdict: { firstErrors, explanation: "" },
      });
    expect((await write([2])).body.error.message).toMatch(/names step 3, but the solution has 2/);
    expect(await scene.export({ format: "stepmark" })).toEqual([]);
    expect((await write([-1, 1])).status).toBe(200);
    expect((await write([0])).code).toBe("gold-already");
  });

  it("is asked to be confirmed after the guidelines change", async () => {
    const scene = await withGold(1, 2);
    expect(await scene.admin.call("PUT", "~/guidelines", { text: "New rules.", basedOn: 1 })).toMatchObject({
      version: 2,
      goldToConfirm: 2,
    });
    expect(
      (await scene.admin.attempt("PUT", "~/guidelines", { text: "Other rules.", basedOn: 1 })).code,
    ).toBe("guidelines-changed");
    await scene.admin.call(
      "PATCH",
      `~/gold/${(await scene.admin.get("~/gold?show=unconfirmed")).golds[0].id}`,
      {},
    );
    expect(await scene.admin.call("POST", "~/gold-confirmation")).toEqual({ confirmed: 1 });
    expect((await scene.admin.get("~/gold?show=unconfirmed")).golds).toEqual([]);
  });
});
