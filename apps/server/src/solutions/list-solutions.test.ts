import { seededRandom } from "@stepmark/core";
import { describe, expect, test } from "vitest";
import { createProject } from "../store/create-project.ts";
import { createScene, goldQuestions, solutions, verdict } from "../testing/scene.ts";
import { listSolutions } from "./list-solutions.ts";

/** The problems of the matching solutions, and the check that the count agrees with them. */
async function find(scene, filter) {
  const query = new URLSearchParams(filter);
  const { solutions: rows, next } = await scene.admin.get(`~/solutions?${query}`);
  expect(next).toBeNull();
  expect(await scene.admin.get(`~/solution-count?${query}`)).toEqual({ count: rows.length, next: null });
  return rows.map((row) => row.problem);
}

describe("search", () => {
  test("finds a phrase as it reads, in any case, and never the stored JSON round it", async () => {
    const scene = await createScene();
    const call = { id: "c", type: "function", function: { name: "book", arguments: '{"seat":"4A"}' } };
    await scene.import([
      { id: "s-1", problem: "latex", steps: ["one", 'so \\frac{1}{2} is "half"'] },
      { problem: "Größe of Ωmega", steps: ["first line\nsecond"] },
      { problem: "signs", steps: ["50% of a_b"] },
      { problem: "decoy", steps: ["500 of aXb"] },
    ]);
    await scene.import([
      {
        messages: [
          { role: "user", content: "trace" },
          { role: "assistant", content: "", tool_calls: [call] },
        ],
      },
    ]);
    for (const [q, expected] of [
      ["\\FRAC{1}", ["latex"]],
      ['"half"', ["latex"]],
      ["GRÖßE OF ωMEGA", ["Größe of Ωmega"]],
      ["50%", ["signs"]],
      ["a_b", ["signs"]],
      ["a.b", []],
      ['book({"seat"', ["trace"]],
      ["s-1", ["latex"]],
      ["text", []],
      ["nsecond", []],
      ["' or 1=1 --", []],
    ])
      expect(await find(scene, { q }), q).toEqual(expected);
    expect((await scene.admin.get("~/solutions?q=HALF")).solutions[0].found).toEqual({
      step: 1,
      before: 'so \\frac{1}{2} is "',
      text: "half",
      after: '"',
    });
  });

  test("a search that runs out of time goes on from its cursor, and misses and repeats nothing", async () => {
    const scene = await createScene();
    const random = seededRandom(7);
    const records = solutions(900, "task", () => ({ steps: [random() < 0.05 ? "needle" : "hay"] }));
    await scene.import(records);
    for (const limit of [1, 7, 200]) {
      const found = [];
      let requests = 0;
      for (let after = 0; after !== null; requests++) {
        const page = await listSolutions(scene.db, scene.project(), {
          q: "needle",
          after,
          limit,
          withinMs: 0,
        });
        expect(page.solutions.length).toBeLessThanOrEqual(limit);
        found.push(...page.solutions.map((row) => row.problem));
        after = page.next;
      }
      expect(requests).toBeGreaterThan(4);
      expect(found).toEqual(records.filter(({ steps }) => steps[0] === "needle").map((each) => each.problem));
    }
  });

  test("shows nothing of another project or of an import that is still writing", async () => {
    const scene = await createScene();
    await scene.import(solutions(1, "shown"));
    await scene.import(solutions(1, "hidden"));
    scene.db.$client.exec("update imports set hidden = 1 where id = 2");
    createProject(scene.db, "test", "other", "first-error");
    expect(await find(scene, {})).toEqual(["shown 0"]);
    expect((await scene.admin.get("/projects/other/solutions?ids=1")).solutions).toEqual([]);
    for (const path of ["/projects/other/solutions/1", "~/solutions/2", "~/solutions/x"])
      expect((await scene.admin.attempt("GET", path)).status, path).toBe(404);
  });
});

test("attemptsAt gives the solutions of one problem, and none of a problem that only reads alike", async () => {
  const scene = await createScene();
  await scene.import(
    ["sum", "sum too", "sum"].map((problem, index) => ({ problem, steps: [`step ${index}`] })),
  );
  const ids = async (query) => (await scene.admin.get(`~/solutions?${query}`)).solutions.map(({ id }) => id);
  expect(await ids("attemptsAt=3")).toEqual([1, 3]);
  expect(await ids("attemptsAt=3&ids=2,3")).toEqual([3]);
  expect(await ids("attemptsAt=99")).toEqual([]);
});

test("each filter picks its solutions, and those on annotations hold for the same annotation", async () => {
  const scene = await createScene({ overlap: 2 });
  const metadata = [
    { subject: "Algebra", level: 3 },
    { tags: ["a=b", "c"], hard: true },
    { level: 30 },
    { 'é"': "\\Xy\tÉ" },
  ];
  await scene.import(solutions(4, "task", (index) => ({ metadata: metadata[index], generation: index })));
  const [ada, bob] = [scene.person("ada"), scene.person("bob")];
  await ada.label((_, index) => [1, -1, "give_up"][index], 3);
  await bob.label((_, index) => [1, 2][index], 2);
  await bob.claim();
  for (const [filter, expected] of [
    [{ state: "done" }, [0]],
    [{ generation: "0" }, [0]],
    [{ disagreed: "true" }, [1]],
    [{ disagreed: "false" }, [0, 2, 3]],
    [{ firstError: "1" }, [0]],
    [{ firstError: "-1" }, []],
    [{ firstErrorFrom: "1" }, [0]],
    [{ firstErrorFrom: "2" }, []],
    [{ annotator: "ADA" }, [0, 1, 2]],
    [{ finishReason: "give_up" }, [2]],
    [{ annotator: "bob", finishReason: "found_error" }, [0, 1]],
    [{ annotator: "bob", finishReason: "solution" }, []],
    [{ annotator: "ada", rating: "-1" }, [0]],
    [{ annotator: "ada", rating: "1" }, [0, 1]],
    [{ rating: "0" }, []],
    [{ unchecked: "true" }, [0, 1, 2]],
    [{ tooFast: "true" }, []],
    [{ tooFast: "false" }, [0, 1, 2]],
    [{ standing: "held" }, []],
    [{ leased: "true" }, [2]],
    [{ ids: "4,2,99" }, [1, 3]],
    [{ meta: "subject=algebra" }, [0]],
    [{ meta: "level=3" }, [0]],
    [{ meta: "hard=true" }, [1]],
    [{ meta: "tags=a=b" }, [1]],
    [{ meta: "level=3", state: "queued" }, []],
    [{ meta: 'é"=\\xY\tÉ' }, [3]],
  ]) {
    // A range of solutions and a list of them are checked by different statements.
    for (const each of [filter, { ids: "1,2,3,4", ...filter }])
      expect(await find(scene, each), JSON.stringify(each)).toEqual(expected.map((index) => `task ${index}`));
  }

  for (const [query, message] of [
    ["annotator=zed", 'Nobody is called "zed"'],
    ["meta=level", "key=value"],
    ["ids=1;2", "separated by commas"],
    ["stat=done", "stat"],
  ])
    expect((await scene.admin.attempt("GET", `~/solutions?${query}`)).body.error.message).toContain(message);
  for (const path of ["~/solutions", "~/solutions/1", "~/solution-count"])
    expect((await scene.person(`r${path.length}`, "reviewer").attempt("GET", path)).status).toBe(403);
});

test("a solution comes with its consensus, samples and every revision, and its labelers can be filtered by", async () => {
  const scene = await createScene();
  await scene.import(solutions(1, "task", () => ({ id: "a", metadata: { model: "m" } })));
  const ada = scene.person("ada");
  const [task] = await ada.label(1);
  await ada.submit(task, { ...verdict(2), activeMs: 90_000 });
  const detail = await scene.admin.get("~/solutions/1");
  expect(detail).toMatchObject({
    consensus: { firstError: 2, decidedBy: "annotator" },
    samples: [{ id: "a", fileName: "file", metadata: { model: "m" } }],
    annotations: [{ name: "ada", revisions: [{ activeMs: 60_000 }, { activeMs: 90_000 }] }],
    actions: ["withdraw", "relabel"],
  });
  expect(detail.annotations[0].revisions.map(({ labels }) => labels.steps.length)).toEqual([2, 3]);

  const elsewhere = await createScene();
  await elsewhere.import([...(await scene.export({ format: "stepmark" })), ...solutions(1, "other")]);
  const [{ name, imported }] = (await elsewhere.admin.get("~/solutions/1")).annotations;
  expect(imported).toBe(true);
  expect(await find(elsewhere, { annotator: name })).toEqual(["task 0"]);
});

test("the list of very fast work holds just what Quality counts", async () => {
  const scene = await createScene({ "screening.questions": 2 });
  await scene.import(goldQuestions(2), { as: "screening" });
  await scene.import(solutions(6));
  const answers = [1, 1, 0, 0, 0, "give_up"].map((answer) => ({ ...verdict(answer), activeMs: 100 }));
  await scene.person("ann").label((_, index) => answers[index] ?? 0);
  await scene.refresh("quality");
  const { tooFast, annotations } = (await scene.admin.get("~/annotators/ann")).annotator;
  const listed = async (more) =>
    (await scene.admin.get(`~/solutions?annotator=ann&asOnQuality=true${more}`)).solutions.length;
  expect([tooFast, await listed("&tooFast=true"), annotations, await listed("")]).toEqual([3, 3, 6, 6]);
});
