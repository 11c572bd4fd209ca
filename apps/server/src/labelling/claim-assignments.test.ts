import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createScene, solutions, verdict } from "../testing/scene.ts";

const problems = ({ assignments }) => assignments.map((each) => each.problem);

function letTimePass() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  return (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
}

describe("claiming", () => {
  it("gives the problem, the expected answer and the steps, and nothing else that is known", async () => {
    const scene = await createScene();
    const steps = ["a", { text: "b", alternatives: ["HINT"], note: "HINT" }];
    await scene.import([
      {
        id: "HINT",
        problem: "p",
        ground_truth_answer: "16",
        ground_truth_solution: "HINT",
        answer: "HINT",
        is_correct: false,
        metadata: { a: "HINT" },
        steps,
      },
    ]);
    expect(await scene.person("ann").claim()).toEqual({
      assignments: [
        {
          id: expect.stringMatching(/^[\da-f]{32}$/),
          problem: "p",
          expectedAnswer: "16",
          steps: [{ text: "a" }, { text: "b" }],
          stage: "work",
          draft: null,
        },
      ],
      reason: null,
    });
  });

  it("counts what the caller holds, and gives that first", async () => {
    const scene = await createScene();
    await scene.import(solutions(5));
    const ann = scene.person("ann");
    const first = await ann.claim(2);
    expect((await ann.claim(3)).assignments.slice(0, 2)).toEqual(first.assignments);
    expect(problems(await ann.claim(1))).toEqual(["task 0"]);
    expect(problems(await ann.call("POST", "~/claim"))).toEqual(["task 0"]);
    expect(problems(await scene.person("bo").claim(5))).toEqual(["task 3", "task 4"]);
  });

  it("says whether the work is held by others or done", async () => {
    const scene = await createScene();
    await scene.import(solutions(1));
    const [ann, bo] = [scene.person("ann"), scene.person("bo")];
    const [held] = (await ann.claim()).assignments;
    expect(await bo.claim()).toEqual({ assignments: [], reason: "held-by-others" });
    await ann.submit(held, 0);
    expect((await bo.claim()).reason).toBe("done");
  });

  it("is done for someone who has labelled all that others hold", async () => {
    const scene = await createScene({ overlap: 2 });
    await scene.import(solutions(1));
    const ann = scene.person("ann");
    await ann.label(0);
    await scene.person("bo").claim();
    expect((await ann.claim()).reason).toBe("done");
  });

  it("finishes partly labelled solutions first, and never leases past the overlap", async () => {
    const scene = await createScene({ overlap: 2 });
    await scene.import(solutions(4));
    await scene.person("ann").label(0, 2);
    expect(problems(await scene.person("bo").claim(3))).toEqual(["task 0", "task 1", "task 2"]);
    expect(problems(await scene.person("cy").claim(4))).toEqual(["task 2", "task 3"]);
  });

  it("offers a solution that was given up or reported to someone else, but not again to the same person", async () => {
    const scene = await createScene();
    await scene.import(solutions(1));
    expect(await scene.person("ann").label("give_up")).toHaveLength(1);
    expect(await scene.person("bo").label("bad_problem")).toHaveLength(1);
    expect(await scene.person("cy").label(0)).toHaveLength(1);
    expect((await scene.person("di").claim()).reason).toBe("done");
  });

  it("reopens finished solutions when the overlap is raised, for other people only", async () => {
    const scene = await createScene();
    await scene.import(solutions(3));
    const [ann, bo] = [scene.person("ann"), scene.person("bo")];
    await ann.label(0);
    expect((await bo.claim()).reason).toBe("done");
    await scene.set({ overlap: 2 });
    expect(await ann.label(0)).toHaveLength(0);
    expect(await bo.label(0)).toHaveLength(3);
  });
});

describe("leases", () => {
  it("go to someone else after leaseMinutes of idleness, and the late work is still accepted", async () => {
    const pass = letTimePass();
    const scene = await createScene();
    await scene.import(solutions(1));
    const [ann, bo] = [scene.person("ann"), scene.person("bo")];
    const [late] = (await ann.claim()).assignments;
    pass(29);
    expect((await bo.claim()).reason).toBe("held-by-others");
    pass(2);
    expect(await bo.label(1)).toHaveLength(1);
    await ann.submit(late, 1);
    expect(await scene.export()).toHaveLength(2);
  });

  it.each([
    ["a submit", (ann, first) => ann.submit(first, 0)],
    [
      "a draft",
      (ann, first) =>
        ann.call("PUT", `/assignments/${first.id}/draft`, { steps: [], cursor: 0, activeMs: 1, savedAt: 1 }),
    ],
    ["a renewal", (ann) => ann.call("POST", "~/renew")],
    ["a claim", (ann) => ann.claim(1)],
  ])("are all renewed by %s", async (_, act) => {
    const pass = letTimePass();
    const scene = await createScene();
    await scene.import(solutions(3));
    const ann = scene.person("ann");
    const [first] = (await ann.claim(3)).assignments;
    pass(20);
    await act(ann, first);
    pass(20);
    expect((await scene.person("bo").claim()).reason).toBe("held-by-others");
  });

  it("come back to their owner, draft and all, if nobody else took the solution", async () => {
    const pass = letTimePass();
    const scene = await createScene({ overlap: 3 });
    await scene.import(solutions(2));
    const ann = scene.person("ann");
    const [, second] = (await ann.claim(2)).assignments;
    const draft = { steps: [{ rating: 0 }], cursor: 1, activeMs: 5, savedAt: 2 };
    await ann.call("PUT", `/assignments/${second.id}/draft`, draft);
    await ann.call("PUT", `/assignments/${second.id}/draft`, { ...draft, steps: [], savedAt: 1 });
    pass(31);
    await scene.person("bo").claim();
    expect((await ann.claim(2)).assignments).toContainEqual({ ...second, draft });
  });

  it("are freed when their holder is disabled, whose labels stay", async () => {
    const scene = await createScene();
    await scene.import(solutions(2));
    const ann = scene.person("ann");
    const [first, second] = (await ann.claim(2)).assignments;
    await ann.submit(first, 0);
    await scene.admin.call("PATCH", "/people/ann", { disabled: true });
    expect((await ann.attempt("PUT", `/assignments/${second.id}/annotation`, verdict(0))).status).toBe(401);
    expect(problems(await scene.person("bo").claim(2))).toEqual(["task 1"]);
    expect((await scene.export()).map((line) => line.labeler)).toEqual([ann.user.labeler]);
  });
});
