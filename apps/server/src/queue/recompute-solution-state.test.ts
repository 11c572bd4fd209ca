import { CONSENSUS_LABELER } from "@stepmark/core";
import { describe, expect, it } from "vitest";
import { solutions } from "../testing/scene.ts";
import { rated, team } from "../testing/team.ts";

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

describe("a give-up that nobody else can make good", () => {
  it("goes to review, and stays on offer to whoever joins", async () => {
    const { scene, a, reasons, state } = await team("a");
    await a.label("give_up");
    expect(await reasons()).toEqual(["give-ups"]);
    await scene.person("b").label(1);
    expect(await state()).toBe("done");
  });
});
