import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { exportOptionsSchema } from "@stepmark/core";
import { dryRun, solutions as solutionsTable } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { exportPath } from "../exports/export-files.ts";
import { exportToFile } from "../exports/export-project.ts";
import { requestChanges } from "../queue/request-changes.ts";
import { createScene, goldQuestions, inThisThread, solutions, verdict } from "../testing/scene.ts";
import { checkData, isDamaged, repairData } from "./check-data.ts";

const faultsOf = (db) =>
  checkData(db).flatMap(({ name, faults }) => faults.map((fault) => `${name}: ${fault}`));

/** Agreement, a disagreement that was reviewed and one that was not, a correction, missed gold and an open lease. */
async function busyScene() {
  const scene = await createScene({ overlap: 2, maxOverlap: 2, "gold.share": 0 });
  await scene.import(solutions(30));
  await scene.import(goldQuestions(2), { as: "gold" });
  const [ann, bo] = [scene.person("ann"), scene.person("bo")];
  const [first] = await ann.label(1, 3);
  await ann.submit(first, { ...verdict(1), activeMs: 70_000 });
  await bo.label((_, index) => (index === 0 ? 1 : 2), 3);
  const [{ id }] = (await scene.admin.get("~/review")).cases;
  const { activeMs: _, ...labels } = verdict(1);
  await scene.admin.call("PUT", `~/review/${id}`, { action: "label", labels });
  await scene.set({ "gold.share": 1 });
  await bo.label(3, 2);
  await scene.set({ "gold.share": 0 });
  await ann.claim();
  return scene;
}

const DAMAGE = [
  ["delete from problems where id = 9", /foreign keys: Row 9 of solutions refers to a row of problems/],
  ["update annotations set first_error = 3 where id = 2", /Annotation 2: firstError is 3 and should be 1/],
  [
    "update annotations set active_ms = 60000 where id = 1",
    /Annotation 1: activeMs is 60000 and should be 70000/,
  ],
  ["update annotations set finish_reason = 'solution' where id = 2", /Annotation 2: finishReason/],
  [
    "delete from revisions where annotation_id = 1 and number = 1",
    /Annotation 1 is at revision 2, but has 1 stored/,
  ],
  ["delete from revisions where annotation_id = 2", /Annotation 2 is at revision 1, but that is missing/],
  [
    "update solutions set state = 'queued' where id = 1",
    /Solution 1 of p: state is "queued" and should be "done"/,
  ],
  ["update solutions set first_error = 0 where id = 1", /Solution 1 of p: firstError is 0 and should be 1/],
  ["update solutions set state = 'disputed' where state = 'review'", /should be "review"/],
  ["update solutions set review_reason = null", /reviewReason is null and should be "disagreement"/],
  ["update solutions set disagreed = 0", /disagreed is false and should be true/],
  ["update solutions set lane = null where id = 20", /Solution 20 of p: onOffer is false/],
  ["delete from solution_steps where solution_id = 20", /Solution 20 of p: its steps are missing/],
  ["update comparisons set agreed = 0 where solution_id = 1", /Solution 1 of p: comparisons is/],
  ["update solution_counts set n = 9 where state = 'done'", /"done" solutions in p is 9 and should be 2/],
  ["delete from work_counts", /"found_error" annotations in p is 0 and should be 6/],
  ["delete from overrules", /overruled is \[\] and should be \["\d+"\]/],
  [
    "update assignments set state = 'submitted' where state = 'open'",
    /to ann, is submitted, but has no annotation/,
  ],
  ["update assignments set state = 'released' where id = 1", /Assignment 1, .* is not marked as submitted/],
  ["update annotations set user_id = 1 where id = 1", /Assignment 1, .* of another person/],
  ["update annotations set solution_id = 9 where id = 1", /Assignment 1, .* of another solution/],
  ["update solutions set round = 2 where id = 4", /is open for an earlier round/],
  ["update solutions set placement = 'withdrawn' where id = 4", /is open on a solution that is not queued/],
  ["update users set disabled_at = 1 where name = 'ann'", /is held by someone who is disabled/],
  ["update gold_answers set agreed = 1", /gold: .* agreed is true and should be false/],
  ["update gold_answers set first_error = 0", /gold: .* firstError is 0 and should be 3/],
  ["delete from gold_answers", /gold: .* its grade is missing/],
  ["update members set cusum = 0", /The gold test of bo in p is at 0.000 and should be at 1.577/],
];

describe("checkData", () => {
  it("finds nothing in sound data, and names each kind of planted damage", async () => {
    const { db } = await busyScene();
    expect(faultsOf(db)).toEqual([]);
    db.$client.pragma("foreign_keys = OFF");
    for (const [statement, fault] of DAMAGE) {
      const found = dryRun(db, () => db.$client.exec(statement) && faultsOf(db));
      expect.soft(found.join("\n"), statement).toMatch(fault);
    }
  });

  it("works derived values out again, and touches nothing where the data is damaged", async () => {
    const scene = await busyScene();
    const { text } = await scene.exportText({ format: "stepmark" });
    const spoil = `update annotations set first_error = 3 where id = 2; update solutions set state = 'queued', lane = null;
      delete from overrules; delete from work_counts; update gold_answers set agreed = 1; update members set cusum = 1`;
    scene.db.$client.exec(spoil);
    expect(isDamaged(checkData(scene.db))).toBe(false);
    expect((await repairData(scene.db)).repaired).toBeGreaterThan(30);
    expect(faultsOf(scene.db)).toEqual([]);
    expect((await scene.exportText({ format: "stepmark" })).text).toBe(text);

    scene.db.$client.exec(`${spoil}; delete from solution_steps where solution_id = 20`);
    const { checks, repaired } = await repairData(scene.db);
    expect([isDamaged(checks), repaired]).toEqual([true, 0]);
  });

  it("passes a change that is still waiting, and a tie that went to review before anyone else joined", async () => {
    const scene = await busyScene();
    await scene.set({ maxOverlap: 3 });
    scene.person("late");
    scene.db.update(solutionsTable).set({ state: "queued" }).where(eq(solutionsTable.id, 1)).run();
    requestChanges(scene.db, eq(solutionsTable.id, 1));
    expect(faultsOf(scene.db)).toEqual([]);
  });

  it("passes paths, whose annotations are not on the problem that was assigned", async () => {
    const scene = await createScene({ protocol: "branching", overlap: 2 });
    await scene.import([{ problem: "Add one and one.", answer: "2", unique_id: "one" }]);
    const path = {
      steps: [{ rating: null, written: "The answer is 2." }],
      finishReason: "solution",
      activeMs: 60_000,
    };
    for (const name of ["ann", "bo"]) expect(await scene.person(name).label(path)).toHaveLength(1);
    expect(faultsOf(scene.db)).toEqual([]);
  });

  it("counts every fault, and names twenty", async () => {
    const scene = await createScene();
    await scene.import(solutions(600));
    scene.db.update(solutionsTable).set({ state: "done" }).run();
    const { count, faults } = checkData(scene.db).find(({ name }) => name === "solutions");
    expect([count, faults.length]).toEqual([600, 20]);
  });

  it("finds a changed kept export and an overwritten page", async () => {
    const scene = await busyScene();
    const options = exportOptionsSchema.parse({ keepAs: "first" });
    const { file } = await exportToFile(scene.db, scene.project(), options, inThisThread);
    expect(faultsOf(scene.db)).toEqual([]);
    writeFileSync(exportPath(scene.db, file), "changed");
    expect(faultsOf(scene.db)).toEqual([expect.stringMatching(/kept export "first".* has changed/)]);

    const page = scene.db.$client
      .prepare("select rootpage from sqlite_schema where name = 'revisions'")
      .pluck()
      .get();
    await scene.restart();
    const handle = openSync(join(scene.folder, "stepmark.db"), "r+");
    writeSync(handle, Buffer.alloc(4096, 7), 0, 4096, (page - 1) * 4096);
    closeSync(handle);
    expect(faultsOf(scene.db).join("\n")).toMatch(/^integrity: .*(page|malformed)/is);
  });
});
