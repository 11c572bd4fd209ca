import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { checkAnnotations } from "../operations/check-annotations.ts";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";

const SETTINGS = {
  protocol: "every-step",
  bulkRating: true,
  "everyStep.links": true,
  "everyStep.tags": ["verification", "redundant"],
};
const good = (more = {}) => ({ rating: 1, tags: [], ...more });
const bad = (followsFrom = -1) => ({ rating: -1, followsFrom, tags: [] });
const labelled = (steps, activeMs = 60_000) => ({
  steps,
  finishReason: steps.some(({ rating }) => rating === -1) ? "found_error" : "solution",
  activeMs,
});
/** By problem: an error that is built on and then corrected, two that stand, and none. */
const STEPS = {
  "task 0": [good({ bulk: true }), bad(), bad(1), good({ corrects: 2, tags: ["verification"] })],
  "task 1": [bad(), good({ tags: ["redundant"] }), bad(), good({ tags: ["redundant"] })],
  "task 2": [good({ bulk: true }), good({ bulk: true }), good(), good({ tags: ["redundant"] })],
};
const answer = ({ problem }) => labelled(STEPS[problem]);

async function sceneOf(settings = {}) {
  const scene = await createScene({ ...SETTINGS, ...settings });
  await scene.import(
    solutions(3, "task", (index) => ({ metadata: { generator: index < 2 ? "big" : "small" } })),
  );
  return scene;
}
async function reportOf(scene, name) {
  await scene.refresh(name);
  return scene.admin.get(`~/${name}`);
}

test.each(["majority", "weighted"])(
  "under %s, links and tags reach the report, Quality, the exports and another project",
  async (consensus) => {
    const scene = await sceneOf({ overlap: 2, consensus });
    for (const name of ["ada", "bob"]) await scene.person(name).label(answer);

    const { value } = await reportOf(scene, "reasoning");
    expect(value.generators).toMatchObject([
      {
        generator: "big",
        solutions: 2,
        corrected: { value: 1 / 3, n: 3 },
        followed: { value: 1 / 3 },
        redundant: { value: 2 / 8, n: 8 },
      },
      { generator: "small", solutions: 1, corrected: { value: null }, redundant: { value: 1 / 4, n: 4 } },
    ]);
    const { agreement, annotators } = await reportOf(scene, "quality");
    expect(agreement.links).toMatchObject({ follows: { value: 1, n: 4 }, corrected: { value: 1, n: 4 } });
    expect(annotators[0].bulk).toEqual({ inBulk: 3, ratings: 12, share: 0.25 });

    const training = await scene.export({ format: "stepmark", training: true, force: true });
    const asInFile = ({ followsFrom, ...step }) => ({ ...step, follows_from: followsFrom });
    expect(training.map(({ consensus }) => consensus.steps)).toEqual(
      Object.values(STEPS).map((steps) => steps.map(asInFile)),
    );
    const rows = parse((await scene.exportText({ format: "csv" })).text, { columns: true, bom: true });
    expect(
      rows.slice(0, 4).map((row) => [row.follows_from, row.corrects, row.tags, row.bulk].join()),
    ).toEqual([",,,true", "-1,,,", "1,,,", ",2,verification,"]);

    const copy = await createScene(SETTINGS);
    await copy.import(await scene.export({ format: "stepmark" }));
    expect((await reportOf(copy, "reasoning")).value).toEqual(value);
    expect([...checkAnnotations(copy.db)]).toEqual([]);
    await copy.set({ bulkRating: false, "everyStep.links": false, "everyStep.tags": [] });
    expect((await copy.exportText({ format: "csv" })).text).toContain(",2,verification,");
  },
);

test("agreement on a tag is Krippendorff's alpha", async () => {
  const scene = await sceneOf({ overlap: 2 });
  await scene.person("ada").label(answer);
  await scene
    .person("bob")
    .label((task) => labelled(STEPS[task.problem].with(3, { ...STEPS[task.problem][3], tags: [] })));
  // Of 24 answers 4 are yes, and 2 of 12 steps are split: 1 - 23 * 2 / (4 * 20).
  expect((await reportOf(scene, "quality")).agreement.tags[1].alpha.value).toBeCloseTo(0.425);
});

test("a draft keeps links, a correction replaces them, and labels without any are left out and counted", async () => {
  const scene = await sceneOf();
  const ada = scene.person("ada");
  const { assignments } = await ada.claim(3);
  const [first, second] = ["task 0", "task 1"].map((name) =>
    assignments.find(({ problem }) => problem === name),
  );
  const draft = { steps: STEPS["task 0"], cursor: 2, part: "link", activeMs: 1, savedAt: 1 };
  await ada.call("PUT", `/assignments/${first.id}/draft`, draft);
  expect((await ada.get(`/assignments/${first.id}`)).assignment.draft).toEqual(draft);
  await ada.submit(first, answer(first));
  await ada.submit(first, labelled([good(), bad(), bad(), good({ corrects: 1 })]));
  await ada.submit(second, labelled([-1, 1, 1, 1].map((rating) => ({ rating }))));
  expect((await reportOf(scene, "reasoning")).value.generators).toMatchObject([
    {
      solutions: 2,
      withoutLinks: 1,
      withoutTags: 1,
      corrected: { value: 0.5, n: 2 },
      redundant: { value: 0, n: 4 },
    },
  ]);
});

test("a link or a tag that cannot be is refused with its step, from a person or a file, and check finds a stored one", async () => {
  const scene = await sceneOf();
  const ada = scene.person("ada");
  const [task] = (await ada.claim()).assignments;
  const attempt = async (...steps) =>
    (await ada.attempt("PUT", `/assignments/${task.id}/annotation`, labelled([...steps, good(), good()])))
      .body.error?.message;
  expect(await attempt(good(), bad(0))).toBe(
    "Step 2 is linked to step 1, which is not an earlier negative step.",
  );
  expect(await attempt(bad(1), bad())).toMatch(/^Step 1 is linked to step 2/);
  expect(await attempt(bad(), good({ rating: 0, corrects: 0 }))).toMatch(/corrects nothing/);
  expect(await attempt(bad(), good({ tags: ["odd"] }))).toMatch(/the tag "odd"/);
  expect(await attempt({ ...bad(), bulk: true }, good())).toMatch(/not rated in bulk/);
  expect(await attempt(bad(), bad(0))).toBeUndefined();

  const [record] = await scene
    .export({ format: "stepmark" })
    .then((all) => all.filter((each) => each.annotations?.length));
  record.annotations[0].steps[1].follows_from = 3;
  await expect(scene.import([record])).rejects.toThrow(/steps\[1\].*linked to step 3/);
  scene.db.$client.exec("update revisions set labels = json_set(labels, '$.steps[1].followsFrom', 3)");
  expect([...checkAnnotations(scene.db)]).toEqual([expect.stringContaining("step 2 is linked to step 4")]);

  await scene.set({ "everyStep.links": false });
  expect(await attempt(bad(), good())).toMatch(/a link, which this project does not use/);
});

test("steps rated in bulk count as read, for the speed flag", async () => {
  const scene = await createScene({ bulkRating: true });
  await scene.import([
    { problem: "long", steps: Array.from({ length: 60 }, (_, index) => `${index} ${"word ".repeat(50)}`) },
  ]);
  await scene.person("ada").label(({ steps }) =>
    labelled(
      steps.map(() => ({ rating: 1, bulk: true })),
      20_000,
    ),
  );
  expect((await reportOf(scene, "quality")).annotators[0]).toMatchObject({ tooFast: 1, bulk: { share: 1 } });
});

test("hidden gold that is rated in bulk is graded as any other", async () => {
  const scene = await createScene({ bulkRating: true, "gold.share": 1 });
  await scene.import(solutions(6));
  await scene.import(goldQuestions(3), { as: "gold" });
  const done = await scene
    .person("ada")
    .label(({ steps }) => labelled(steps.map(() => ({ rating: 1, bulk: true }))));
  const answered = done.filter(({ problem }) => problem.startsWith("gold")).length;
  expect(answered).toBe(3);
  expect((await reportOf(scene, "quality")).annotators[0].gold).toEqual({ answered, agreed: 0 });
});
