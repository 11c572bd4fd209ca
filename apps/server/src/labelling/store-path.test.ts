import { readFileSync } from "node:fs";
import { pathOf } from "@stepmark/core";
import { WRITERS } from "@stepmark/formats";
import { describe, expect, it } from "vitest";
import { listImports } from "../imports/import-log.ts";
import { undoImport } from "../imports/undo-import.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { FAULTS } from "../runs/testing/scripted-server.ts";
import { createScene, goldQuestions, inThisThread, PUBLIC_DATA, publicPath } from "../testing/scene.ts";
import { createModelScene } from "./candidates/testing/model-scene.ts";
import { asStored } from "./store-path.ts";

const problems = (count) =>
  Array.from({ length: count }, (_, index) => ({
    problem: `Problem ${index}`,
    solution: "SECRET",
    answer: "7",
    unique_id: `p${index}`,
    subject: "Sums",
    level: 1,
  }));
const RATED = { Right: 1, Idle: 0, Wrong: -1 };
const next = (person, { id }, path, more) =>
  person.call("POST", `/assignments/${id}/candidates`, { path, ...more });
const written = (...texts) => ({
  steps: texts.map((text) => ({ rating: null, written: text })),
  finishReason: "solution",
  activeMs: 60_000,
});
const states = async ({ admin }) =>
  Object.fromEntries(Object.entries((await admin.get("~/progress")).states).filter(([, n]) => n));

async function branching(settings, count = 1) {
  const scene = await createModelScene({ protocol: "branching", ...settings });
  await scene.import(problems(count));
  return { scene, ada: scene.person("ada"), bo: scene.person("bo") };
}

/** Takes a problem and follows the right candidate to its answer. */
async function walk(person) {
  const [task] = (await person.claim()).assignments;
  const [path, steps] = [[], []];
  for (let offer = await next(person, task, path); !offer.answer; offer = await next(person, task, path)) {
    const alternatives = offer.texts.map((text) => ({ text, rating: RATED[text.split(" ")[0]] }));
    const chosen = alternatives.findIndex(({ rating }) => rating === 1);
    steps.push({ rating: null, alternatives, chosen });
    path.push(offer.texts[chosen]);
  }
  return { task, labels: { steps, finishReason: "solution", activeMs: 90_000 } };
}

describe("branching", () => {
  it("queues problems, and exports a path as a record of phase 1", async () => {
    const { scene, ada } = await branching({}, 2);
    const { task, labels } = await walk(ada);
    expect(task).toMatchObject({ problem: "Problem 0", expectedAnswer: "7", steps: [] });
    await ada.submit(task, labels);
    await ada.submit(task, labels);
    expect(scene.server.requests).toHaveLength(9);
    expect(ada.seen.join()).not.toContain("SECRET");

    const step = (number, right = "", wrong = "") => ({
      completions: [
        { text: `Idle ${number}`, rating: 0, flagged: false },
        { text: `Right ${number}${right}`, rating: 1, flagged: false },
        { text: `Wrong ${number}${wrong}`, rating: -1, flagged: false },
      ],
      human_completion: null,
      chosen_completion: 1,
    });
    const record = {
      labeler: ada.user.labeler,
      timestamp: expect.any(String),
      generation: null,
      is_quality_control_question: false,
      is_initial_screening_question: false,
      question: { problem: "Problem 0", ground_truth_answer: "7" },
      label: {
        steps: [step(1), step(2), step(3, ": $\\boxed{7}$", ": $\\boxed{8}$")],
        total_time: 90_000,
        finish_reason: "solution",
      },
    };
    expect(await scene.export()).toEqual([record]);
    expect(await scene.export({ training: true })).toEqual([record]);
    expect((await scene.exportText({ training: true })).summary.leftOut.unfinished).toBe(1);
    expect(await scene.export({ format: "trl" })).toEqual([
      {
        prompt: "Problem 0",
        completions: ["Right 1", "Right 2", "Right 3: $\\boxed{7}$"],
        labels: [true, true, true],
      },
    ]);
    expect(await states(scene)).toEqual({ queued: 1, done: 1, pool: 1 });
    expect((await scene.admin.get("~/solutions/1")).consensus).toBeNull();
    expect(await ada.get("~/history")).toMatchObject([{ stepCount: 3, correctable: false }]);
    const change = await ada.attempt("PUT", `/assignments/${task.id}/annotation`, written("The answer is 7"));
    expect(change.code).toBe("path-final");

    for (const format of ["prm800k", "stepmark"]) {
      const copy = await createScene({ protocol: "branching" });
      await copy.import(await scene.export({ format }));
      expect((await copy.exportText()).text).toBe((await scene.exportText()).text);
      if (format === "stepmark") expect(await states(copy)).toEqual(await states(scene));
    }
    await scene.import(problems(2));
    expect(await states(scene)).toEqual({ queued: 1, done: 1, pool: 1 });
  });

  it("keeps an import from being undone once a path is begun or submitted", async () => {
    const { scene, ada } = await branching();
    const [{ id }] = listImports(scene.db, scene.project());
    const undo = () => undoImport(scene.db, scene.project(), { id }, inThisThread);
    const { task, labels } = await walk(ada);
    await ada.call("PUT", `/assignments/${task.id}/draft`, {
      steps: labels.steps,
      cursor: 3,
      activeMs: 1,
      savedAt: 1,
    });
    await expect(undo()).rejects.toThrow("begun");
    await ada.submit(task, labels);
    await expect(undo()).rejects.toThrow("1 annotation");
  });

  it("refuses a path that breaks a rule, and names the rule", async () => {
    const { ada } = await branching();
    const { task, labels } = await walk(ada);
    const [first, ...rest] = labels.steps;
    const rated = (...ratings) => first.alternatives.map(({ text }, at) => ({ text, rating: ratings[at] }));
    const code = async (step, more) =>
      (
        await ada.attempt("PUT", `/assignments/${task.id}/annotation`, {
          ...labels,
          steps: [{ ...first, ...step }, ...rest],
          ...more,
        })
      ).code;
    expect(await code({ chosen: 0 })).toBe("wrong-way-on");
    expect(await code({ chosen: 9 })).toBe("wrong-way-on");
    expect(await code({ chosen: undefined, written: "Mine" })).toBe("wrong-way-on");
    expect(await code({ alternatives: rated(-1, -1, -1) })).toBe("wrong-way-on");
    expect(await code({ chosen: undefined })).toBe("no-way-on");
    expect(await code({ alternatives: rated(null, 1, -1) })).toBe("alternatives-unrated");
    expect(await code({ alternatives: first.alternatives.slice(0, 2) })).toBe("unknown-alternative");
    // The second step's candidates were offered after another first step.
    expect(await code({ alternatives: rated(1, 1, -1), chosen: 0 })).toBe("unknown-alternative");
    expect(await code({ rating: 1 })).toBe("not-a-path");
    expect(await code({}, { finishReason: "found_error" })).toBe("not-a-path");
    expect(await code({}, { steps: [first] })).toBe("no-final-answer");
    expect(await code({}, { steps: [] })).toBe("no-final-answer");
    expect(await code({ alternatives: rated(-1, 0, -1) })).toBeUndefined();
  });

  it("can be finished by writing when the model fails, and goes past an answer only when asked", async () => {
    const { scene, ada } = await branching();
    const [task] = (await ada.claim()).assignments;
    expect(await next(ada, task, ["The answer is even"])).toEqual({
      texts: [],
      failure: null,
      answer: "even",
    });
    expect((await next(ada, task, ["The answer is even"], { goOn: true })).texts).toHaveLength(3);
    scene.server.script = () => FAULTS.serverError;
    expect((await next(ada, task, [])).failure).toBe("failed");
    await ada.submit(task, written("The answer is 7."));
    expect((await scene.export())[0].label.steps).toEqual([
      {
        completions: [],
        human_completion: { text: "The answer is 7.", rating: null, source: "human", flagged: false },
        chosen_completion: null,
      },
    ]);
  });

  it("wants as many paths as the overlap, from different people, with no audit, gold or agreement", async () => {
    const { scene, ada, bo } = await branching({ overlap: 2, auditShare: 1, "gold.share": 1 });
    await scene.import(goldQuestions(2), { as: "gold" });
    for (const person of [ada, bo]) {
      const { task, labels } = await walk(person);
      await person.submit(task, labels);
      expect((await person.claim()).assignments).toEqual([]);
    }
    const cy = scene.person("cy");
    expect((await cy.claim()).reason).toBe("done");
    // The two paths are the same, which is no evidence of how often people agree.
    await scene.refresh("quality");
    expect(JSON.stringify(await scene.admin.get("~/quality"))).toContain('"firstError":{"value":null');
    expect((await scene.export({ training: true }))[0].label.steps[0].completions).toHaveLength(3);

    await scene.set({ overlap: 3 });
    expect((await ada.claim()).assignments).toEqual([]);
    expect(await cy.label(written("The answer is 7"))).toHaveLength(1);
    expect(await states(scene)).toEqual({ done: 2, pool: 1, gold: 2 });
  });

  it("offers a problem to someone else after a give-up, and sends it to review after two", async () => {
    const { scene, ada, bo } = await branching();
    const { task, labels } = await walk(ada);
    const open = { rating: null, alternatives: labels.steps[1].alternatives };
    await ada.submit(task, { steps: [labels.steps[0], open], finishReason: "give_up" });
    expect(await bo.label("give_up")).toHaveLength(1);
    const exported = await scene.export();
    expect(exported.map(({ label }) => label.steps.map((step) => step.chosen_completion))).toEqual([
      [1, null],
      [],
    ]);
    expect(await scene.export({ training: true })).toEqual([]);

    const { cases } = await scene.admin.get("~/review");
    expect(cases).toMatchObject([{ reason: "give-ups" }]);
    const sound = { action: "label", labels: { steps: [], finishReason: "solution" } };
    await scene.admin.call("PUT", `~/review/${cases[0].id}`, sound);
    expect((await scene.admin.get("~/review")).cases).toEqual([]);
    expect(await scene.export()).toEqual(exported);
    expect(await scene.person("cy").label(written("The answer is 7"))).toHaveLength(1);
  });

  it("sends a path with a wrong answer to review, and lets a reviewer spot-check the rest", async () => {
    const { scene, ada } = await branching({}, 2);
    await ada.label((_, index) => written("So", `The answer is ${7 + index}`));
    expect((await scene.admin.get("~/review")).cases).toMatchObject([
      { reason: "wrong-answer", problem: "Problem 1" },
    ]);
    const [check] = (await scene.admin.call("POST", "~/spot-checks/claim", { count: 5 })).assignments;
    expect(check.steps).toEqual([{ text: "So" }, { text: "The answer is 7" }]);
    await scene.admin.submit(check, 0);
    expect(await states(scene)).toEqual({ review: 2, pool: 2 });
  });

  it("holds a paused person's paths, and queues their problems again when the work is relabelled", async () => {
    const { scene, ada, bo } = await branching();
    await ada.label(written("The answer is 7"));
    for (const [action, state] of [
      ["pause", "held"],
      ["relabel", "queued"],
    ]) {
      await scene.admin.call("POST", "~/annotators/ada/actions", { action });
      await applyAllChanges(scene.db);
      expect(await states(scene)).toEqual({ [state]: 1, pool: 1 });
    }
    await bo.label(written("The answer is 7"));
    expect(await states(scene)).toEqual({ done: 1, pool: 1 });
  });

  it.skipIf(!PUBLIC_DATA)("queues MATH-500 from its file", async () => {
    const scene = await createScene({ protocol: "branching" });
    expect(await scene.import(publicPath("math500.jsonl"))).toMatchObject({
      queued: 500,
      notes: [expect.stringContaining("read as problems on their own")],
    });
    expect(await states(scene)).toEqual({ queued: 500 });
  });

  it.skipIf(!PUBLIC_DATA)("spells phase 1's own paths as its file does, byte for byte", () => {
    const lines = readFileSync(publicPath("prm800k-phase1-test.jsonl"), "utf8").trim().split("\n");
    // The screen has no way to flag a candidate, or both to choose and to write.
    const plain = lines.filter(
      (line) =>
        !/"flagged": (true|null)|corrected_rating|"completions": null|\}, "chosen_completion": \d/.test(line),
    );
    const spelt = plain.map((line) => {
      const { labeler, timestamp, question, label, is_quality_control_question: isGold } = JSON.parse(line);
      const steps = label.steps.map((step) => ({
        rating: null,
        alternatives: step.completions.map(({ text, rating }) => ({ text, rating })),
        chosen: step.chosen_completion ?? undefined,
        written: step.human_completion?.text,
      }));
      const stored = asStored(
        { expectedAnswer: question.ground_truth_answer },
        { steps, finishReason: label.finish_reason },
      );
      const annotation = {
        ...stored,
        labeler,
        timestamp,
        generation: null,
        kind: isGold ? "gold" : "work",
        activeMs: label.total_time,
      };
      const path = pathOf(steps).map((text) => ({ text }));
      return WRITERS.prm800k
        .createWriter({})
        .write({ problem: question.problem, steps: path, annotations: [annotation] })
        .trim();
    });
    expect(plain.length).toBeGreaterThan(lines.length / 2);
    expect(spelt).toEqual(plain);
  });
});
