import { seededRandom } from "@stepmark/core";
import { dryRun } from "@stepmark/db";
import { describe, expect, it } from "vitest";
import { solutions } from "../../testing/scene.ts";
import { rated, team } from "../../testing/team.ts";
import { claimSpotChecks } from "./spot-checks.ts";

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

  it("are drawn evenly, however the finished solutions lie among the rest", async () => {
    const { scene, a, rev } = await team("a", {}, solutions(3));
    await a.label(1);
    await scene.import(solutions(20, "pooled"), { as: "pool" });
    await scene.import(solutions(1, "after the gap"));
    await a.label(1);
    const random = seededRandom(1);
    const draw = () => claimSpotChecks(scene.db, scene.project(), rev.user, 1, random).assignments[0].problem;
    const draws = Array.from({ length: 400 }, () => dryRun(scene.db, draw));
    // 100 each, give or take four standard deviations of 8.7.
    for (const problem of ["task 0", "task 1", "task 2", "after the gap 0"])
      expect(Math.abs(draws.filter((each) => each === problem).length - 100), problem).toBeLessThan(35);
  });

  it("are not given in an archived project", async () => {
    const { scene, a, rev } = await team("a");
    await a.label(1);
    await scene.admin.call("PUT", "~/archived", { archived: true });
    expect(await rev.call("POST", "~/spot-checks/claim")).toEqual({
      assignments: [],
      reason: "done",
      archived: true,
    });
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
