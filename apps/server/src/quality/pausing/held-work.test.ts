import { expect, test } from "vitest";
import { createScene, goldQuestions, solutions } from "../../testing/scene.ts";

/** `work` has ann do one real task before each answer to gold, which is right for "+" and wrong for "-". */
async function watched() {
  const scene = await createScene({ "gold.share": 0 });
  await scene.import(solutions(40));
  await scene.import(goldQuestions(25), { as: "gold" });
  const ann = scene.person("ann");
  const work = async (answers) => {
    const golds = [];
    for (const answer of answers) {
      await scene.set({ "gold.share": 0 });
      await ann.label(1, 1);
      await scene.set({ "gold.share": 1 });
      golds.push(...(await ann.label(answer === "+" ? 1 : 2, 1)));
    }
    return golds;
  };
  const page = async () => {
    const { annotator, counted, answers } = await scene.admin.get("~/annotators/ann");
    return { status: annotator.status, held: annotator.held, counted, newestGold: answers[0].solution };
  };
  const act = (action) => scene.admin.call("POST", "~/annotators/ann/actions", { action });
  const trained = async () => (await scene.export({ training: true, force: true })).length;
  const logged = async () => (await scene.admin.get("~/audit-log")).entries.map(({ summary }) => summary);
  return { scene, work, page, act, trained, logged };
}

test("a few lucky answers to gold save none of a careless annotator's work", async () => {
  const { work, page, trained } = await watched();
  await work("+++-------");
  expect(await page()).toMatchObject({ status: "paused", held: 10, counted: 0 });
  expect(await trained()).toBe(0);
});

test("work before a convincing run still counts, until one action relabels it all", async () => {
  const { scene, work, page, act, trained } = await watched();
  await work("++++++++++-------");
  expect(await page()).toMatchObject({ status: "paused", held: 13, counted: 4 });
  expect((await scene.admin.get("~/alerts"))[0].detail).toContain("4 annotations of theirs still count.");
  expect(await trained()).toBe(4);
  await act("relabel-all");
  expect(await page()).toMatchObject({ held: 0, counted: 0 });
  expect(await trained()).toBe(0);
  expect((await scene.admin.get("~/progress")).states.queued).toBe(40);
});

test.each([
  [false, 7, "A regrade lifted the pause of ann, and released 7 held annotations."],
  [true, 0, "A regrade lifted the pause of ann, and kept 7 held annotations."],
])(
  "a regrade that lifts a pause says what it releases, with keepHeld %s",
  async (keepHeld, records, line) => {
    const { scene, work, page, trained, logged } = await watched();
    await work("-------");
    const edit = async (more) =>
      scene.admin.call("PATCH", `~/gold/${(await page()).newestGold}`, { retired: true, ...more });
    expect((await edit({ dryRun: true })).changes).toMatchObject([
      { name: "ann", from: "paused", releases: 7 },
    ]);
    await edit({ keepHeld });
    expect(await trained()).toBe(records);
    expect(await logged()).toContain(line);
  },
);

test("the log does not call discarded work released", async () => {
  const { scene, work, page, act, logged } = await watched();
  await work("-------");
  await act("relabel");
  await scene.admin.call("PATCH", `~/gold/${(await page()).newestGold}`, { retired: true, use: "practice" });
  const [lifted, edited] = await logged();
  expect(lifted).toBe("A regrade lifted the pause of ann.");
  expect(edited).toMatch(/^Retired gold \d+\. Moved gold \d+ from gold to practice\.$/);
});
