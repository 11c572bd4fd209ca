import { describe, expect, it } from "vitest";
import { createScene, solutions, verdict } from "../testing/scene.ts";

async function holding(settings, records = solutions(1)) {
  const scene = await createScene(settings);
  await scene.import(records);
  const ann = scene.person("ann");
  const [assignment] = (await ann.claim()).assignments;
  const put = (body) => ann.attempt("PUT", `/assignments/${assignment.id}/annotation`, body);
  const stored = async () => {
    const [{ revisions, firstError }] = await ann.get("~/history");
    return { revisions, firstError };
  };
  return { scene, ann, assignment, put, stored };
}

const rated = (finishReason, ...ratings) => ({ finishReason, steps: ratings.map((rating) => ({ rating })) });

describe("a submit", () => {
  it("changes nothing when sent again, even after a correction", async () => {
    const { scene, put, stored } = await holding();
    for (const firstError of [1, 1, 2, 1, 2]) expect((await put(verdict(firstError))).status).toBe(200);
    expect(await stored()).toEqual({ revisions: 2, firstError: 2 });
    expect((await scene.export()).map((line) => line.label.steps.length)).toEqual([3]);
  });

  it("can go back to earlier labels under a new submissionId, but not reuse one for other labels", async () => {
    const { put, stored } = await holding();
    for (const [submissionId, firstError] of [
      ["a", 1],
      ["b", 2],
      ["c", 1],
      ["b", 2],
    ])
      await put({ ...verdict(firstError), submissionId });
    expect(await stored()).toEqual({ revisions: 3, firstError: 1 });
    expect((await put({ ...verdict(0), submissionId: "a" })).code).toBe("submission-id-reused");
  });

  it("is still a harmless repeat after the project's rules have changed", async () => {
    const { scene, put } = await holding();
    await put(verdict(1));
    await scene.set({ "require.writtenStep": true });
    expect((await put(verdict(1))).status).toBe(200);
    expect((await put(verdict(2))).code).toBe("written-step-missing");
  });

  it.each([
    [rated("found_error", 1, -1, 1), "rated-after-first-error", /Step 3/],
    [rated("found_error", 1, null, -1), "step-unrated", /Step 2/],
    [rated("solution", 1, 1, 1), "step-unrated", /Step 4/],
    [rated("solution", 1, -1), "negative-step", /Step 2/],
    [rated("found_error", 1, 1, 1, 1), "no-negative-step", /negative/],
    [rated("solution", 1, 1, 1, 1, 1), "too-many-steps", /5 ratings/],
    [rated("solution", 2), "invalid", /steps\[0\]\.rating/],
    [
      { finishReason: "found_error", steps: [{ rating: -1, alternatives: [{ text: "x", rating: 1 }] }] },
      "unknown-alternative",
      /Step 1/,
    ],
    [
      { finishReason: "found_error", steps: [{ rating: 1, written: "x" }, { rating: -1 }] },
      "not-a-negative-step",
      /Step 1/,
    ],
    [
      { finishReason: "found_error", steps: [{ rating: -1, rubric: { style: true } }] },
      "unknown-dimension",
      /style/,
    ],
  ])("that breaks a rule is refused by that rule's name: %#", async (body, code, message) => {
    const { scene, ann, assignment, put } = await holding();
    expect((await put(body)).body.error).toEqual({ code, message: expect.stringMatching(message) });
    expect(await scene.export()).toEqual([]);
    expect((await ann.claim()).assignments[0].id).toBe(assignment.id);
  });

  it("under every-step needs each step, the rubric, a severity and the outcome, and leaves context unrated", async () => {
    const settings = {
      protocol: "every-step",
      "everyStep.rubric": ["validity"],
      "everyStep.severity": true,
      "everyStep.outcome": true,
    };
    const messages = [
      ["user", "q"],
      ["assistant", "a"],
      ["user", "b"],
      ["assistant", "c"],
    ].map(([role, content]) => ({ role, content }));
    const { put } = await holding(settings, [{ messages }]);
    const [context, good] = [{ rating: null }, { rating: 1, rubric: { validity: true } }];
    const bad = { rating: -1, rubric: { validity: false }, severity: "major" };
    const codeOf = async (steps, outcome = "correct") =>
      (await put({ steps, finishReason: "found_error", outcome: outcome ?? undefined })).code;
    expect(await codeOf([good, bad, context, good])).toBe("context-step-rated");
    expect(await codeOf([context, bad])).toBe("step-unrated");
    expect(await codeOf([context, bad, context, { rating: 1 }])).toBe("rubric-incomplete");
    expect(await codeOf([context, { ...bad, severity: undefined }, context, good])).toBe("severity-missing");
    expect(await codeOf([context, bad, context, good], null)).toBe("outcome-missing");
    expect(await codeOf([context, bad, context, good])).toBeUndefined();
  });

  it("needs the alternatives rated, or a step written, only where the project asks", async () => {
    const steps = [{ text: "a", alternatives: ["x", "y"] }];
    const { put } = await holding({ "require.alternatives": true, "require.writtenStep": true }, [
      { problem: "p", steps },
    ]);
    const codeOf = async (x, y, written) =>
      (
        await put({
          finishReason: "found_error",
          steps: [
            {
              rating: -1,
              written,
              alternatives: [
                { text: "x", rating: x },
                { text: "y", rating: y },
              ],
            },
          ],
        })
      ).code;
    expect(await codeOf(0, null)).toBe("alternatives-unrated");
    expect(await codeOf(0, -1)).toBe("written-step-missing");
    expect(await codeOf(0, -1, "better")).toBeUndefined();
    expect(await codeOf(0, 1)).toBeUndefined();
  });

  it("records the version of the guidelines that it was made under", async () => {
    const { scene, ann, put } = await holding({}, solutions(2));
    await scene.admin.call("PUT", "~/guidelines", { text: "New rules." });
    await put({ ...verdict(0), guidelinesVersion: 1 });
    await ann.label(0);
    expect(
      (await scene.export({ format: "stepmark" })).map((line) => line.annotations[0].guidelines_version),
    ).toEqual([1, 2]);
  });
});
