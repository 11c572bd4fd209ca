import { seededRandom } from "@stepmark/core";
import { describe, expect, it } from "vitest";
import { undoImport } from "../../imports/undo-import.ts";
import { checkData } from "../../operations/check-data.ts";
import { deleteProject } from "../../projects/lifecycle/delete-project.ts";
import { createProject } from "../../store/create-project.ts";
import { createJob, finishJob } from "../../store/jobs/jobs.ts";
import { createScene, inThisThread, solutions } from "../../testing/scene.ts";
import { scanSolutions } from "../scan-solutions.ts";
import { fillSearchIndex, needsIndexing } from "./fill-search-index.ts";
import { candidates, indexedUpTo, queryFor } from "./search-index.ts";
import { fold } from "./searched-text.ts";

const search = async (scene, q, bounds) =>
  (await scanSolutions(scene.db, scene.project(), { q }, bounds)).ids;

describe("the search index", () => {
  it("folds alike any two characters that a case-blind pattern takes as one", () => {
    const cased = Array.from({ length: 0x1f000 }, (_, code) => String.fromCodePoint(code)).filter((each) =>
      /\p{Changes_When_Casemapped}/u.test(each),
    );
    const all = cased.join("");
    const apart = cased.flatMap((each) =>
      all
        .match(new RegExp(each, "giu"))
        .filter((other) => fold(other) !== fold(each))
        .map((other) => each + other),
    );
    expect(cased.length).toBeGreaterThan(2500);
    expect(apart).toEqual([]);
  });

  it("changes no result, whether it holds none, some or all of the solutions", async () => {
    const random = seededRandom(3);
    const pieces = [..."abAB \"'*\\(){}\0σςΣßẞKkİı证明∑😀", " AND ", " NOT ", "\\frac"];
    const text = (length) =>
      Array.from({ length }, () => pieces[Math.floor(random() * pieces.length)]).join("");
    const records = solutions(500, "task", () => ({ steps: [`x${text(8)}`, `y${text(8)}`] }));
    const phrases = Array.from({ length: 150 }, (_, index) => text(1 + (index % 4)));
    phrases.push("task 49", records[7].steps[0], "y", "absent");
    // A second method: one pattern over the records as they were written.
    const expected = phrases.map((phrase) => {
      const escaped = [...phrase].map((each) => `\\u{${each.codePointAt(0).toString(16)}}`).join("");
      const pattern = new RegExp(escaped, "iu");
      return records.flatMap(({ problem, steps }, index) =>
        [problem, ...steps].some((each) => pattern.test(each)) ? [index + 1] : [],
      );
    });
    expect(expected.filter((ids) => ids.length > 0).length).toBeGreaterThan(80);

    const scene = await createScene();
    const results = () => Promise.all(phrases.map((phrase) => search(scene, phrase)));
    await scene.import(records.slice(0, 250));
    await fillSearchIndex(scene.db, inThisThread);
    await scene.import(records.slice(250));
    expect(indexedUpTo(scene.db)).toBe(250);
    expect(await results()).toEqual(expected);

    await fillSearchIndex(scene.db, inThisThread);
    expect(indexedUpTo(scene.db)).toBe(500);
    expect(await results()).toEqual(expected);
  });

  it("spares a search the solutions without the phrase, and still finds a sample's id", async () => {
    const scene = await createScene();
    const steps = (index) => [
      { 200: "we find that so; is that this", 300: "a Needle", 400: "∑ 证明" }[index] ?? "hay",
    ];
    await scene.import(solutions(450, "task", (index) => ({ id: `id-${index}`, steps: steps(index) })));
    await fillSearchIndex(scene.db, inThisThread);
    const left = (phrase) => candidates(scene.db, queryFor(phrase), 1).ids;
    expect(["needle", "∑", "证明", "absent"].map(left)).toEqual([[301], [401], [401], []]);
    expect(["we find that", "we find that this"].map(left)).toEqual([[201], []]);
    // With no time at all, a search looks at one window.
    expect(await search(scene, "needle", { withinMs: 0 })).toEqual([301]);
    expect(await search(scene, "id-420")).toEqual([421]);
    expect(await search(scene, "hay", { after: 447 })).toEqual([448, 449, 450]);
    const other = createProject(scene.db, "test", "other", "first-error");
    expect((await scanSolutions(scene.db, other, { q: "needle" })).ids).toEqual([]);
  });

  it("finds the phrases that are too short, or whose trigrams are everywhere", async () => {
    const scene = await createScene();
    const odd = { 700: "we dive", 1500: "qz é@" };
    await scene.import(
      solutions(2500, "task", (index) => ({
        id: `id-${index}`,
        steps: ["divide gives dv gvi", odd[index] ?? "so"],
      })),
    );
    await fillSearchIndex(scene.db, inThisThread);
    const absent = await Promise.all(["givi", "zq", "~", "gives\nso"].map((q) => search(scene, q)));
    expect(absent).toEqual([[], [], [], []]);
    const found = await Promise.all(["DIVE", "Qz", "@", "z ", "id-2499"].map((q) => search(scene, q)));
    expect(found).toEqual([[701], [1501], [1501], [1501], [2500]]);
    // Taken up again anywhere.
    expect(await search(scene, "dive", { after: 700 })).toEqual([701]);
    expect(await search(scene, "dive", { after: 701 })).toEqual([]);
    for (const q of ["gives", "g"]) expect(await search(scene, q)).toHaveLength(2500);
  });

  it("still finds the solutions on either side of an undone import", async () => {
    const scene = await createScene();
    await scene.import(solutions(250, "kept"));
    const { id } = await scene.import(solutions(200, "undone"));
    await scene.import(solutions(300, "later"));
    await fillSearchIndex(scene.db, inThisThread);
    await undoImport(scene.db, scene.project(), { id }, inThisThread);

    expect([(await search(scene, "pt")).length, (await search(scene, "er")).length]).toEqual([250, 300]);
  });

  it("loses nothing at the border between two stretches of ids", async () => {
    const scene = await createScene();
    await scene.import(solutions(1, "first"));
    const ids = [1, 49_999, 50_000, 50_001, 150_000];
    for (const id of ids.slice(1)) {
      await scene.import(solutions(1, `at ${id}`));
      scene.db.$client.exec(`begin; pragma defer_foreign_keys = on;
        update solution_steps set solution_id = ${id} where solution_id = (select max(id) from solutions);
        update samples set solution_id = ${id} where solution_id = (select max(id) from solutions);
        update solutions set id = ${id} where id = (select max(id) from solutions); commit`);
    }
    await fillSearchIndex(scene.db, inThisThread);
    expect(await search(scene, "three")).toEqual(ids);
    expect(await search(scene, "three", { after: 49_999 })).toEqual(ids.slice(2));
    expect(candidates(scene.db, queryFor("three"), 1)).toEqual({ ids: [1, 49_999], end: 49_999 });
  });

  it("forgets deleted solutions, whose ids others then take", async () => {
    const scene = await createScene();
    await scene.import(solutions(3, "kept"));
    const { id } = await scene.import(solutions(3, "undone"));
    await fillSearchIndex(scene.db, inThisThread);
    await undoImport(scene.db, scene.project(), { id }, inThisThread);
    await scene.import(solutions(2, "later"));
    expect(await search(scene, "later")).toEqual([4, 5]);
    await fillSearchIndex(scene.db, inThisThread);
    expect(await search(scene, "later")).toEqual([4, 5]);
    expect(candidates(scene.db, queryFor("undone"), 1).ids).toEqual([]);
    expect(checkData(scene.db).flatMap(({ faults }) => faults)).toEqual([]);

    await deleteProject(scene.db, scene.project(), {}, inThisThread);
    expect(candidates(scene.db, queryFor("kept"), 1).ids).toEqual([]);
  });

  it("is filled by the server unasked, once no import is running", async () => {
    const scene = await createScene();
    const spec = { kind: "import", projectId: scene.project().id, actor: "test", input: {} };
    const { job, release } = createJob(scene.db, spec);
    await scene.import(solutions(2000));
    await fillSearchIndex(scene.db, inThisThread);
    expect([needsIndexing(scene.db), indexedUpTo(scene.db)]).toEqual([false, 0]);
    finishJob(scene.db, job.id, { state: "done" });
    release();
    await expect.poll(() => indexedUpTo(scene.db), { timeout: 50_000 }).toBe(2000);
    expect(needsIndexing(scene.db)).toBe(false);
  });
});
