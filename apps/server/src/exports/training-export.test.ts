import { describe, expect, it } from "vitest";
import { labelled } from "../imports/testing/stored.ts";
import { goldQuestions, solutions } from "../testing/scene.ts";
import { team } from "../testing/team.ts";

describe("a withdrawn solution that is queued again", () => {
  it("is exported with its verdict, not with the withdrawal", async () => {
    const { scene, a, training } = await team("a");
    await a.label(1);
    await scene.admin.call("PUT", "~/review/1", { action: "withdraw" });
    await scene.admin.call("POST", "~/solution-changes", { action: "queue", filter: {} });
    expect(await training()).toEqual([[a.user.labeler, [1, -1]]]);
  });
});

describe("an export that is not for training", () => {
  it("warns of answers to gold in a format that does not mark them", async () => {
    const { scene, a } = await team("a", { "gold.share": 1 }, solutions(2));
    await scene.import(goldQuestions(3), { as: "gold" });
    await a.label(1);
    const warningsOf = async (options) => (await scene.exportText(options)).summary.warnings.join();
    for (const format of ["trl", "processbench"]) {
      expect(await warningsOf({ format })).toMatch(/^3 records have an answer to gold .*--training/);
      expect(await warningsOf({ format, training: true })).not.toContain("answer to gold");
    }
    for (const format of ["prm800k", "csv", "stepmark"]) expect(await warningsOf({ format })).toBe("");
  });

  it("warns of flags and comments in a format that has no place for them", async () => {
    const { scene, a } = await team("a", {}, solutions(2));
    await a.label(1, 1);
    await a.label({ steps: [{ rating: -1, unsure: true }], finishReason: "found_error" });
    const warnings = async (format) => (await scene.exportText({ format })).summary.warnings;
    expect(await warnings("prm800k")).toEqual([expect.stringMatching(/^1 record has flags, comments/)]);
    for (const format of ["csv", "stepmark"]) expect(await warnings(format)).toEqual([]);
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
    const { scene, a, b } = await team("ab", { overlap: 2 }, solutions(24));
    await a.label(1);
    expect((await scene.exportText({ training: true })).summary.warnings).toEqual([
      expect.stringMatching(/undefined/),
      expect.stringMatching(/is empty/),
    ]);
    await b.label((_, index) => (index < 8 ? 1 : 3));
    await expect(scene.exportText({ training: true })).rejects.toMatchObject({
      code: "low-agreement",
      message: expect.stringMatching(/under the 0.667[\s\S]*--force/),
    });
    expect(await scene.export()).toHaveLength(48);
    expect((await scene.exportText({ training: true, force: true })).summary).toMatchObject({
      records: 8,
      leftOut: { unresolved: 16 },
      warnings: [expect.stringMatching(/forced/)],
    });
  });

  it("takes neither a vote nor labels from held work", async () => {
    const { scene, a, b, training } = await team("ab", { auditShare: 1 });
    await a.label(1);
    await b.label(3);
    await scene.admin.call("POST", "~/annotators/b/actions", { action: "pause" });
    expect(await training()).toEqual([[a.user.labeler, [1, -1]]]);
    const [line] = await scene.export({ format: "stepmark", training: true });
    expect(line.annotations.map(({ labeler }) => labeler)).toEqual([a.user.labeler]);
  });

  it("takes the newest of the annotations that a file has from one labeler", async () => {
    const annotations = [labelled(0, "x"), labelled(2, "x")];
    const { training } = await team(
      "",
      {},
      solutions(1, "task", () => ({ annotations })),
    );
    expect(await training()).toEqual([["x", [1, 1, -1]]]);
  });

  it("does not give away the gold verdict that a file has for an ordinary solution", async () => {
    const { scene, a } = await team(
      "a",
      {},
      solutions(1, "task", () => ({ gold: { first_error: [1] } })),
    );
    await a.label(1);
    expect((await scene.export({ format: "stepmark" }))[0]).toHaveProperty("gold");
    expect((await scene.export({ format: "stepmark", training: true }))[0]).not.toHaveProperty("gold");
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
