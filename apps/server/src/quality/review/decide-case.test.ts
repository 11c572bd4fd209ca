import { expect, test } from "vitest";
import { checkData } from "../../operations/check-data.ts";
import { solutions, verdict } from "../../testing/scene.ts";
import { rated, team } from "../../testing/team.ts";

const faults = (scene) => checkData(scene.db).flatMap((check) => check.faults);
const decide = (person, id, ...ratings) =>
  person.call("PUT", `~/review/${id}`, { action: "label", labels: rated(...ratings) });

async function disagreement(records) {
  const made = await team("ab", { overlap: 2 }, records);
  await made.a.label(1, 1);
  await made.b.label(2, 1);
  return { ...made, id: (await made.rev.get("~/review")).cases[0].id };
}

test("a reviewer who only holds a case can still decide it, and labels sent afterwards are not compared", async () => {
  const { scene, rev, id, training } = await disagreement();
  const [held] = (await rev.claim()).assignments;
  expect(await rev.get("~/review")).toMatchObject({ total: 1, own: 0 });
  await decide(rev, id, 1, -1);
  await rev.submit(held, 1);
  await scene.refresh("quality");
  expect((await scene.admin.get("~/quality")).agreement.firstError.value).toBe(0);
  expect(await training()).toHaveLength(1);
  expect(faults(scene)).toEqual([]);
});

test("gold made of a disagreement is healthy data", async () => {
  const { scene, rev, id } = await disagreement();
  await rev.call("PUT", `~/review/${id}`, { action: "label", labels: rated(1, -1), asGold: true });
  expect(faults(scene)).toEqual([]);
  expect((await rev.attempt("GET", `~/review/${id}`)).body.error.message).toContain("Gold page");
});

test("a reviewer corrects a slip as a new revision, and another reviewer cannot", async () => {
  const { scene, rev, id, training } = await disagreement();
  await decide(rev, id, -1);
  expect((await rev.get("~/review")).decided).toMatchObject([{ id, firstError: 0 }]);
  expect((await scene.person("other", "reviewer").attempt("GET", `~/review/${id}`)).code).toBe(
    "not-in-review",
  );
  await decide(rev, id, 1, -1);
  expect(await training()).toEqual([[rev.user.labeler, [1, -1]]]);
  expect(
    scene.db.$client.prepare("select revision from annotations where kind = 'review'").pluck().all(),
  ).toEqual([2]);
  expect(
    (await scene.admin.get("~/audit-log")).entries
      .filter(({ topic }) => topic === "review")
      .map(({ summary }) => summary),
  ).toEqual([`Corrected their verdict on solution ${id} to step 2.`, `Decided solution ${id}: step 1.`]);
  expect(faults(scene)).toEqual([]);
});

test.each([
  [false, 1],
  [true, 0],
])(
  "withdrawing with wholeProblem %s leaves %d in training, and can be corrected",
  async (wholeProblem, left) => {
    const records = ["x", "y", "z"].map((step) => ({ problem: "bad", steps: [step, "two"] }));
    const { scene, a, rev, training } = await team("a", { "gold.share": 0 }, records.slice(0, 2));
    await scene.import([{ ...records[2], gold: { first_error: [1] } }], { as: "gold" });
    await a.label((_, index) => (index === 0 ? { ...verdict("bad_problem"), reason: "No answer" } : 1));
    const [{ id }] = (await rev.get("~/review")).cases;
    expect((await rev.get(`~/review/${id}`)).others).toEqual({ solutions: 1, gold: 1 });
    await rev.call("PUT", `~/review/${id}`, { action: "withdraw", wholeProblem });
    expect(await training()).toHaveLength(left);
    await decide(rev, id, -1);
    expect(await training()).toHaveLength(left + 1);
    expect(faults(scene)).toEqual([]);
  },
);

test("a verdict whose only annotator was overruled is not promoted", async () => {
  const { scene, a } = await team("a", {}, solutions(2));
  await a.label(1);
  await decide(scene.admin, 1, -1);
  expect(await scene.admin.call("POST", "~/gold-promotions", { from: "finished" })).toEqual({ promoted: 1 });
  expect((await scene.admin.get("~/gold")).golds).toMatchObject([{ id: 2 }]);
});
