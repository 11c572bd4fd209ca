import { CONSENSUS_LABELER } from "@stepmark/core";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createScene, solutions, verdict } from "../../testing/scene.ts";

async function team(names, settings, records = solutions(1)) {
  const scene = await createScene(settings);
  await scene.import(records);
  const rev = scene.person("rev", "reviewer");
  const state = async () =>
    Object.entries((await scene.admin.get("~/progress")).states).find(([, count]) => count > 0)[0];
  const reasons = async () => (await rev.get("~/review")).cases.map(({ reason }) => reason);
  const training = async () =>
    (await scene.export({ training: true, force: true })).map(({ labeler, label }) => [
      labeler,
      label.steps.map((step) => step.completions[0].rating),
    ]);
  return {
    scene,
    rev,
    state,
    reasons,
    training,
    ...Object.fromEntries([...names].map((name) => [name, scene.person(name)])),
  };
}

const rated = (...ratings) => ({
  steps: ratings.map((rating) => ({ rating })),
  finishReason: ratings.includes(-1) ? "found_error" : "solution",
});

describe("a disagreement", () => {
  it("goes to a third annotator, whose vote settles it and is left out of the statistics", async () => {
    const { scene, a, b, c, d, state, training } = await team("abcd", { overlap: 2 });
    await a.label(rated(1, 1, -1));
    await b.label(rated(0, -1));
    expect(await state()).toBe("disputed");
    const [third] = (await c.claim()).assignments;
    expect((await d.claim()).reason).toBe("held-by-others");
    await c.submit(third, rated(1, 0, -1));
    expect(await training()).toEqual([[CONSENSUS_LABELER, [1, 0, -1]]]);
    await scene.refresh("quality");
    const { agreement, annotators } = await scene.admin.get("~/quality");
    expect(agreement.firstError).toMatchObject({ value: 0, n: 1 });
    expect(annotators.map(({ withPeers }) => withPeers.value)).toEqual([0, 0, null, null]);
    const [line] = await scene.export({ format: "stepmark", training: true, force: true });
    expect(line.annotations.map(({ labeler }) => labeler)).toEqual([a, b, c].map(({ user }) => user.labeler));
  });

  it("goes to review at maxOverlap", async () => {
    const { a, b, c, d, reasons, training } = await team("abcd", { overlap: 2 });
    for (const [index, person] of [a, b, c].entries()) await person.label(index);
    expect([await reasons(), await training(), await d.label(0)]).toEqual([["disagreement"], [], []]);
  });

  it("goes straight to review when nobody else can take it, or when the last who could leaves", async () => {
    const { scene, a, b, reasons } = await team("abc", { overlap: 2 }, solutions(2));
    await a.label(0);
    await b.label(1, 1);
    expect(await reasons()).toEqual([]);
    await scene.admin.call("PATCH", "/people/c", { disabled: true });
    expect(await reasons()).toEqual(["disagreement"]);
    await b.label(1);
    expect(await reasons()).toEqual(["disagreement", "disagreement"]);
  });

  it("under every-step is a difference at any step, and is settled step by step", async () => {
    const { a, b, c, state, training } = await team("abc", { overlap: 2, protocol: "every-step" });
    await a.label(rated(1, -1, -1, 1));
    await b.label(rated(1, -1, 1, -1));
    expect(await state()).toBe("disputed");
    await c.label(rated(0, 1, 0, -1));
    expect(await training()).toEqual([[CONSENSUS_LABELER, [1, -1, 0, -1]]]);
  });
});

describe("another look", () => {
  it("is given to about auditShare of the queue, and never holds up completion", async () => {
    const { scene, a, b, training } = await team("ab", { auditShare: 0.2 }, solutions(200));
    await a.label(1);
    expect((await a.claim()).reason).toBe("done");
    expect(await training()).toHaveLength(200);
    const audited = (await b.label(1)).length;
    // 40 are expected, with a standard deviation of 5.7.
    expect(Math.abs(audited - 40)).toBeLessThan(17);
    await scene.refresh("quality");
    expect((await scene.admin.get("~/quality")).agreement.firstError).toMatchObject({ value: 1, n: audited });
  });

  it('is given to "no error" on a wrong final answer, whether the file or the grader says so', async () => {
    const answers = [
      { is_correct: false },
      { answer: "3", ground_truth_answer: "4" },
      { answer: "8/2", ground_truth_answer: "4" },
      {},
    ];
    const { a, b, training } = await team(
      "ab",
      {},
      solutions(4, "task", (index) => answers[index]),
    );
    await a.label(-1);
    expect(await training()).toHaveLength(2);
    expect((await b.label(-1)).map(({ problem }) => problem)).toEqual(["task 0", "task 1"]);
    expect(await training()).toHaveLength(4);
  });
});

describe("review", () => {
  it("gets bad-problem reports, repeated give-ups and unsure flags, which stay out of training", async () => {
    const { a, b, reasons, training } = await team("ab", {}, solutions(4));
    const answers = [
      "bad_problem",
      "give_up",
      { ...verdict(0), steps: [{ rating: -1, unsure: true }] },
      "give_up",
    ];
    await a.label((_, index) => answers[index]);
    await b.label(({ problem }) => (problem === "task 1" ? "give_up" : 0));
    expect(await reasons()).toEqual(["bad-problem", "give-ups", "unsure"]);
    expect(await training()).toEqual([[b.user.labeler, [-1]]]);
  });

  async function disputed() {
    const context = await team("ab", { overlap: 2, "gold.share": 1 }, solutions(1));
    [context.ofA] = await context.a.label(rated(0, 1, -1));
    [context.ofB] = await context.b.label(rated(0, -1));
    const [{ id }] = (await context.rev.get("~/review")).cases;
    const reviewed = await context.rev.get(`~/review/${id}`);
    return {
      ...context,
      reviewed,
      decide: (body, who = context.rev) => who.attempt("PUT", `~/review/${id}`, body),
    };
  }

  it("gives the reviewer's first error, with the majority's ratings before it", async () => {
    const { rev, decide, training } = await disputed();
    await decide({ action: "label", labels: rated(1, 1, 1, -1) });
    expect(await training()).toEqual([[rev.user.labeler, [0, 1, 1, -1]]]);
  });

  it("shows the overruled annotator why, and goes back to review when they contest it", async () => {
    const { a, b, ofB, rev, reviewed, decide, reasons, training } = await disputed();
    await decide({ action: "accept", annotation: reviewed.annotations[0].id, note: "Step 2 is fine." });
    expect(await a.get("~/feedback")).toEqual([]);
    expect(await b.get("~/feedback")).toMatchObject([
      { id: ofB.id, from: "reviewer", firstError: 1, accepted: [2] },
    ]);
    expect((await b.get(`/assignments/${ofB.id}/feedback`)).verdict.explanation).toBe("Step 2 is fine.");
    expect((await b.attempt("PUT", `/assignments/${ofB.id}/annotation`, verdict(2))).code).toBe(
      "verdict-shown",
    );

    await b.call("POST", `/assignments/${ofB.id}/contest`, { note: "It divides by zero." });
    expect([await reasons(), await training()]).toEqual([["contested"], []]);
    expect((await rev.get(`~/review/${reviewed.id}`)).annotations.map(({ contest }) => contest)).toEqual([
      null,
      "It divides by zero.",
      null,
    ]);
    await decide({ action: "accept", annotation: reviewed.annotations[1].id });
    expect(await training()).toEqual([[rev.user.labeler, [0, -1]]]);
    expect([(await a.get("~/feedback")).length, (await b.get("~/feedback")).length]).toEqual([1, 0]);
  });

  it("refuses a decision on a case that has changed, or that someone has just settled", async () => {
    const { scene, b, ofB, reviewed, decide } = await disputed();
    await b.submit(ofB, 0);
    expect((await decide({ action: "withdraw", version: reviewed.version })).code).toBe("case-changed");
    await decide({ action: "withdraw" }, scene.person("other", "reviewer"));
    expect((await decide({ action: "withdraw" })).code).toBe("not-in-review");
    expect((await scene.exportText({ training: true })).summary).toMatchObject({
      records: 0,
      leftOut: { withdrawn: 1 },
    });
  });

  it("counts the time of a withdrawal as the reviewer's work", async () => {
    const { rev, decide } = await disputed();
    await decide({ action: "withdraw", activeMs: 90_000 });
    expect((await rev.get("~/desk")).today).toEqual({ annotations: 1, activeMs: 90_000 });
  });

  it("is never by someone who labelled the solution, admin or not", async () => {
    const { scene, rev } = await team("", { overlap: 2 });
    await rev.label(0);
    await scene.admin.label(1);
    const [{ id }] = (await scene.person("other", "reviewer").get("~/review")).cases;
    for (const who of [rev, scene.admin]) {
      expect(await who.get("~/review")).toMatchObject({ cases: [], total: 0, own: 1 });
      expect((await who.attempt("PUT", `~/review/${id}`, { action: "label", labels: rated(-1) })).code).toBe(
        "own-annotation",
      );
    }
  });

  it("makes gold that counts towards pausing only once three people have matched it blind", async () => {
    const { scene, a, b, reviewed, decide } = await disputed();
    await decide({ action: "accept", annotation: reviewed.annotations[0].id, asGold: true });
    expect(await b.get("~/feedback")).toMatchObject([{ from: "reviewer", accepted: [2] }]);
    await scene.import(solutions(1, "more"));
    expect((await a.claim()).assignments[0].problem).toBe("more 0");
    const counted = async () => (await scene.admin.get("~/annotators/c")).annotator.gold.answered;
    await scene.person("c").label(0, 1);
    for (const name of "de") await scene.person(name).label(2, 1);
    expect(await counted()).toBe(0);
    await scene.person("f").label(2, 1);
    expect(await counted()).toBe(1);
  });
});

describe("a withdrawn solution that is queued again", () => {
  it("is exported with its verdict, not with the withdrawal", async () => {
    const { scene, a, training } = await team("a");
    await a.label(1);
    await scene.admin.call("PUT", "~/review/1", { action: "withdraw" });
    await scene.admin.call("POST", "~/solution-changes", { action: "queue", filter: {} });
    expect(await training()).toEqual([[a.user.labeler, [1, -1]]]);
  });
});

describe("a give-up that nobody else can make good", () => {
  it("goes to review, and stays on offer to whoever joins", async () => {
    const { scene, a, reasons, state } = await team("a");
    await a.label("give_up");
    expect(await reasons()).toEqual(["give-ups"]);
    await scene.person("b").label(1);
    expect(await state()).toBe("done");
  });
});

describe("the majority's verdict", () => {
  it("cannot be found by correcting and watching the feedback count", async () => {
    const { a, b, c } = await team("abc", { overlap: 3 });
    for (const person of [a, b]) await person.label(1);
    const [last] = await c.label(2);
    await c.submit(last, 3);
    expect([(await c.get("~/desk")).feedback, await c.get("~/feedback")]).toEqual([0, []]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61 * 60_000 });
    onTestFinished(() => vi.useRealTimers());
    expect((await c.get("~/desk")).feedback).toBe(1);
    expect((await c.attempt("PUT", `/assignments/${last.id}/annotation`, verdict(1))).code).toBe(
      "verdict-shown",
    );
    expect((await c.get(`/assignments/${last.id}/feedback`)).verdict.explanation).toBe(
      "2 of 3 annotators gave this verdict.",
    );
  });
});

describe("spot checks", () => {
  it("are scored as corrected, and pass a bad-problem report on to review", async () => {
    const { scene, a, rev } = await team("a");
    await a.label(1);
    const [check] = (await rev.call("POST", "~/spot-checks/claim")).assignments;
    for (const firstError of [2, 1]) await rev.submit(check, firstError);
    expect(await scene.admin.get("~/review")).toMatchObject({ cases: [], errorRate: { value: 0, n: 1 } });
    await rev.submit(check, "bad_problem");
    expect(await scene.admin.get("~/review")).toMatchObject({
      cases: [{ reason: "bad-problem" }],
      errorRate: { value: null },
    });
  });

  it("are not given in an archived project", async () => {
    const { scene, a, rev } = await team("a");
    await a.label(1);
    await scene.admin.call("PUT", "~/archived", { archived: true });
    expect(await rev.call("POST", "~/spot-checks/claim")).toEqual({ assignments: [], reason: "done" });
  });

  it("are blind, give the error rate with an interval, and send what differs to another reviewer", async () => {
    const { scene, a, rev } = await team("a", {}, solutions(6));
    await rev.label(1, 1);
    await a.label(1, 4);
    const { assignments } = await rev.call("POST", "~/spot-checks/claim", { count: 10 });
    expect(assignments.map(({ problem }) => problem).sort()).toEqual([
      "task 1",
      "task 2",
      "task 3",
      "task 4",
    ]);
    expect(Object.keys(assignments[0]).sort()).toEqual([
      "draft",
      "expectedAnswer",
      "id",
      "problem",
      "stage",
      "steps",
    ]);
    for (const [index, assignment] of assignments.entries())
      await rev.submit(assignment, index === 0 ? 2 : 1);

    // Wilson's interval for 1 of 4.
    const { errorRate, cases } = await scene.admin.get("~/review");
    expect(errorRate).toEqual({
      value: 0.25,
      n: 4,
      low: expect.closeTo(0.0456, 3),
      high: expect.closeTo(0.6994, 3),
    });
    expect(cases).toMatchObject([{ problem: assignments[0].problem, reason: "spot-check" }]);
    await scene.admin.call("PUT", `~/review/${cases[0].id}`, { action: "label", labels: rated(1, 1, -1) });
    expect(await scene.admin.get("~/review")).toMatchObject({ cases: [], errorRate: { value: 0.25 } });
  });
});

describe("a training export", () => {
  it("is no longer refused once the work that people disagreed on has been relabelled", async () => {
    const { scene, a, b, c, d } = await team("abcd", { overlap: 2, maxOverlap: 2 }, solutions(4));
    await a.label(1);
    await b.label(3);
    await scene.admin.call("POST", "~/solution-changes", { action: "relabel", filter: {} });
    for (const person of [c, d]) await person.label(2);
    expect(await scene.export({ training: true })).toHaveLength(4);
  });

  it("is refused while alpha is under the threshold, unless forced, and warns where alpha is undefined", async () => {
    const { scene, a, b } = await team("ab", { overlap: 2 }, solutions(6));
    await a.label(1);
    expect((await scene.exportText({ training: true })).summary.warnings).toEqual([
      expect.stringMatching(/undefined/),
    ]);
    await b.label((_, index) => (index < 2 ? 1 : 3));
    await expect(scene.exportText({ training: true })).rejects.toMatchObject({
      code: "low-agreement",
      message: expect.stringMatching(/under the 0.667[\s\S]*--force/),
    });
    expect(await scene.export()).toHaveLength(12);
    expect((await scene.exportText({ training: true, force: true })).summary).toMatchObject({
      records: 2,
      leftOut: { unresolved: 4 },
      warnings: [expect.stringMatching(/forced/)],
    });
  });

  it("says how much gold, screening and unfinished work it leaves out", async () => {
    const { scene, a } = await team("a", {}, solutions(3));
    await a.label(0, 1);
    const gold = (name, count) => solutions(count, name, () => ({ gold: { first_error: [0] } }));
    await scene.import(gold("gold", 3), { as: "gold" });
    await scene.import(gold("exam", 4), { as: "screening" });
    expect((await scene.exportText({ training: true })).summary).toMatchObject({
      records: 1,
      leftOut: { gold: 3, screening: 4, unfinished: 2, held: 0, unresolved: 0 },
    });
  });
});

describe("the quality report", () => {
  it("includes imported annotations, by each labeler's newest, and refreshes in the background", async () => {
    const scene = await createScene();
    const by = (labeler, firstError) => ({
      labeler,
      steps: verdict(firstError).steps,
      finish_reason: "found_error",
    });
    await scene.import(
      solutions(2, "task", (index) => ({ annotations: [by("x", 0), by("y", 1), by("x", 1 + index)] })),
    );
    expect(await scene.admin.get("~/quality")).toMatchObject({ computedAt: null, refreshing: true });
    await expect
      .poll(async () => (await scene.admin.get("~/quality")).refreshing, { timeout: 50_000 })
      .toBe(false);
    expect((await scene.admin.get("~/quality")).agreement.firstError).toMatchObject({ value: 0.5, n: 2 });
  });
});
