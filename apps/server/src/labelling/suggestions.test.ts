import { seededRandom } from "@stepmark/core";
import { describe, expect, it } from "vitest";
import { sumSolution } from "../runs/testing/arithmetic.ts";
import { createRunScene } from "../runs/testing/run-scene.ts";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";
import { claimAssignments } from "./claim-assignments.ts";

const scored = (records) => records.map((record) => ({ ...record, step_scores: [0.75, 0.25, 1, 1] }));
const ON = { "suggestions.scorer": "prm" };
const shown = ({ assignments }) => assignments.map(({ suggestions }) => suggestions !== undefined);

describe("suggestions", () => {
  it("are off by default, and once on show the judge's view and are recorded", async () => {
    const records = [sumSolution(0, 1), sumSolution(1, 1)];
    const scene = await createRunScene(records);
    await scene.run("judge");
    await scene.import(records);
    const ada = scene.person("ada");
    await ada.label(1, 1);
    expect(ada.seen.join()).not.toContain("suggestions");

    const [scorer] = (await scene.admin.get("~/setting-choices")).scorers;
    await scene.set({ "suggestions.scorer": scorer });
    const [task] = (await ada.claim()).assignments;
    expect(task.suggestions.slice(0, 2)).toEqual([
      { rating: 1, confidence: 0.9, rationale: "It adds up." },
      { rating: -1, confidence: 0.8, rationale: "It is out by 1." },
    ]);
    // What was seen is recorded, whatever the setting has since become.
    await scene.set({ "suggestions.scorer": "" });
    await ada.submit(task, 1);
    const exported = await scene.export({ format: "stepmark" });
    expect(exported.map(({ annotations }) => annotations[0].suggested_by)).toEqual([undefined, scorer]);
    const copy = await createScene();
    await copy.import(exported);
    expect(await copy.export({ format: "stepmark" })).toEqual(exported);
  });

  it("are shown on nothing while any hidden gold is unscored", async () => {
    const scene = await createScene({ "gold.share": 1 });
    await scene.import(scored(solutions(4)), { scorer: "prm" });
    const gold = goldQuestions(2).map((record, index) => ({ ...record, id: `g${index}` }));
    await scene.import(gold, { as: "gold" });
    await scene.import(scored([{ id: "g0" }]), { scorer: "prm" });
    await scene.set(ON);
    expect(shown(await scene.person("ada").claim(4))).toEqual([false, false, false, false]);
    expect((await scene.admin.get("~/setting-choices")).unscoredGold).toBe(1);

    await scene.import(scored([{ id: "g1" }]), { scorer: "prm" });
    const claim = await scene.person("bo").claim(4);
    expect(shown(claim)).toEqual([true, true, true, true]);
    expect(claim.assignments[0].suggestions[1]).toEqual({ rating: -1, confidence: 0.75, rationale: null });
  });

  it.each([0, 1, 2, 4])(
    "are on gold as often as on real work, of which %i in 4 is scored",
    async (quarters) => {
      const scene = await createScene({ "gold.share": 0.5 });
      await scene.import(scored(goldQuestions(200)), { as: "gold", scorer: "prm" });
      const work = solutions(400).map((record, index) =>
        index % 4 < quarters ? scored([record])[0] : record,
      );
      await scene.import(work, quarters > 0 ? { scorer: "prm" } : {});
      await scene.set(ON);
      const { user } = scene.person("ada");
      const { assignments } = claimAssignments(scene.db, scene.project(), user, 360, seededRandom(1));
      const gold = shown({ assignments: assignments.filter(({ problem }) => problem.startsWith("gold")) });
      const share = quarters / 4;
      // Three standard errors of a proportion.
      const margin = 3 * Math.sqrt((share * (1 - share)) / gold.length);
      expect(Math.abs(gold.filter(Boolean).length / gold.length - share)).toBeLessThanOrEqual(margin);
    },
  );

  it("are never shown in an exam or a spot check", async () => {
    const scene = await createScene({ "screening.questions": 1 });
    await scene.import(scored(solutions(1)), { scorer: "prm" });
    await scene.import(scored(goldQuestions(1)), { as: "screening", scorer: "prm" });
    await scene.set(ON);
    expect(shown({ assignments: await scene.person("ada").label(1) })).toEqual([false, true]);
    expect(shown(await scene.person("rev", "reviewer").call("POST", "~/spot-checks/claim", {}))).toEqual([
      false,
    ]);
  });

  it("need a scorer that exists", async () => {
    const { admin } = await createScene();
    expect((await admin.attempt("PATCH", "~/settings", ON)).body.error.message).toContain(
      'no scorer called "prm"',
    );
  });
});
