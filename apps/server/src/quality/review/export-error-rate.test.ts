import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { solutions } from "../../testing/scene.ts";
import { rated, team } from "../../testing/team.ts";

test("the export's error rate leaves out the checker's own slips, and what the checks corrected", async () => {
  const { scene, a, rev } = await team("a", {}, solutions(40));
  const report = async () => {
    await scene.refresh("quality");
    return scene.admin.get("~/quality");
  };
  const card = async () => (await scene.exportText({ training: true, force: true, card: true })).summary.card;
  await a.label(1);
  expect(await card()).toContain("It was not measured. No reviewer has spot-checked");

  const { assignments } = await rev.call("POST", "~/spot-checks/claim", { count: 10 });
  for (const [index, assignment] of assignments.entries()) await rev.submit(assignment, index < 4 ? 0 : 1);
  expect(await report()).toMatchObject({
    exportErrorRate: { value: null, why: expect.stringContaining("only a second reviewer") },
    spotChecks: { undecided: 4 },
  });

  // The second reviewer finds the checker right once.
  for (const [index, { id }] of (await scene.admin.get("~/review")).cases.entries())
    await scene.admin.call("PUT", `~/review/${id}`, {
      action: "label",
      labels: index === 0 ? rated(-1) : rated(1, -1),
    });
  const decided = await report();
  expect(decided).toMatchObject({
    errorRate: { value: 0.4 },
    exportErrorRate: { value: expect.closeTo((0.1 * 30) / 40, 9), n: 10 },
  });
  expect(await card()).toContain("An estimated 7.5% of the verdicts are wrong");

  await sleep(2);
  await scene.import(solutions(10, "later"));
  await a.label(1);
  const later = await report();
  expect(later.spotChecks.uncovered).toBe(10);
  expect(later.exportErrorRate.high).toBeGreaterThan(decided.exportErrorRate.high + 0.1);

  await scene.admin.call("POST", "~/solution-changes", { action: "relabel", filter: {} });
  await a.label(1);
  expect((await report()).exportErrorRate).toMatchObject({ value: null });
  expect((await rev.call("POST", "~/spot-checks/claim", { count: 1 })).assignments).toHaveLength(1);
});

test("the checks that would narrow the error rate allow for those that fall on held-out problems", async () => {
  const { scene, a } = await team("a", {}, solutions(100));
  const moreChecks = async () => {
    await a.label(1);
    await scene.refresh("quality");
    return (await scene.admin.get("~/quality")).spotChecks.moreChecks.map(({ checks }) => checks);
  };
  const before = await moreChecks();
  expect(before).toHaveLength(4);
  await scene.import(solutions(100, "held"));
  scene.db.$client.exec(
    "insert into held_out_problems (problem_id, project_id) select id, project_id from problems where text like 'held%'",
  );
  expect(await moreChecks()).toEqual(before.map((checks) => 2 * checks));
});
