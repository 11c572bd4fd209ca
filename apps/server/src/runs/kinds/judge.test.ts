import { expect, test } from "vitest";
import { sumSolution } from "../testing/arithmetic.ts";
import { createRunScene } from "../testing/run-scene.ts";
import { readVerdicts } from "./read-verdicts.ts";

test("every sample of a solution gets the judge's scores and reasons, from one call that hides the answer", async () => {
  const wrong = sumSolution(0, 1);
  const scene = await createRunScene([
    { ...wrong, id: "a" },
    { ...wrong, id: "b" },
  ]);
  expect(await scene.run("judge")).toMatchObject({ state: "done", calls: 1, results: 1, scorer: "m-judge" });
  const expected = {
    stepScores: [0.9, 0.2, 0.9, 0.9],
    rationales: ["It adds up.", "It is out by 1.", "It adds up.", "It adds up."],
  };
  expect(scene.scores()).toMatchObject([expected, expected]);
  expect(scene.server.requests[0].prompt).not.toContain(wrong.ground_truth_answer);
  expect(await scene.export()).toEqual([]);
});

test("a trace's context steps take no score", async () => {
  const steps = [
    { role: "user", text: "Add them." },
    { role: "assistant", text: "1 + 1 = 3" },
    { role: "tool", text: "5 + 5 = 1" },
    { role: "assistant", text: "It is 3." },
  ];
  const scene = await createRunScene([{ problem: "Add them.", ground_truth_answer: "2", steps }], {
    protocol: "every-step",
  });
  await scene.run("judge");
  await scene.run("rollouts");
  expect(scene.scores().map((score) => score.stepScores.map((each) => each !== null))).toEqual([
    [false, true, false, true],
    [false, true, false, true],
  ]);
});

test("a run never writes over another kind's scorer", async () => {
  const scene = await createRunScene([sumSolution(0)]);
  await scene.run("judge", { scorer: "mine" });
  await expect(scene.run("rollouts", { scorer: "mine" })).rejects.toThrow('"mine" holds judge scores');
});

const entry = (step, more = {}) => ({ step, rating: 1, confidence: 0.9, rationale: "Fine.", ...more });
const json = (...steps) => JSON.stringify({ steps });

test("a verdict is found after thinking, among prose, with quoted numbers and unescaped LaTeX", () => {
  const reply = String.raw`<think>${json(entry(1))}</think> In {short}: {"steps": [{"step": "1", "rating": "-1",
    "confidence": 0.7, "rationale": "\frac{1}{2} \times \sqrt{4} is not \"}\" or \\pi"}]} Done {ok}.`;
  expect(readVerdicts(reply, [true])).toEqual([
    { rating: -1, confidence: 0.7, rationale: String.raw`\frac{1}{2} \times \sqrt{4} is not "}" or \pi` },
  ]);
});

test.each([
  ["All good!", "holds no JSON"],
  [json(entry(1), entry(2)).slice(0, -5), "JSON is broken"],
  [json(entry(1)), "does not rate step 2"],
  [json(entry(0), entry(1)), "a step 0"],
  [json(entry(1), entry(2), entry(3)), "a step 3"],
  [json(entry(1), entry(1), entry(2)), "step 1 twice"],
  [json(entry(1), entry(2, { rating: 2 })), "steps[1].rating"],
  [json(entry(1), entry(2, { rating: null })), "steps[1].rating"],
  [json(entry(1), entry(2, { rating: "" })), "steps[1].rating"],
  [json(entry(1, { confidence: 90 }), entry(2)), "steps[0].confidence"],
])("%s is malformed: %s", (reply, cause) => {
  expect(() => readVerdicts(reply, [true, true])).toThrow(cause);
});
