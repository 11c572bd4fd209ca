import fc from "fast-check";
import { expect, test } from "vitest";
import { exampleOf, examplesOf } from "../testing/examples.ts";
import { jsonLines, readAll, recordsOf, textsOf, writeAll } from "../testing/files.ts";

const LINE = `${examplesOf("prm800k")[0]
  .replace(/\[\n */g, "[")
  .replace(/\n */g, " ")
  .trim()}\n`;

/** Spells JSON as Python does, independently of the writer. */
const dumps = (value) =>
  `${JSON.stringify(value, null, 1)
    .replace(/,\n */g, ", ")
    .replace(/\n */g, "")
    .replace(/[^ -~]/g, (unit) => `\\u${(0x10000 + unit.charCodeAt(0)).toString(16).slice(1)}`)}\n`;

/** Exports with the problem's and sample's fields of some other record, by way of the stepmark format. */
async function exported(content) {
  const records = await recordsOf(writeAll("stepmark", await recordsOf(content)));
  for (const record of records) {
    Object.assign(record, { expectedAnswer: "other", referenceSolution: "other", generation: 99 });
    Object.assign(record.samples[0], { answer: "other", verifierScore: 0.125 });
    record.annotations[0].timestamp ??= "filled in";
  }
  return writeAll("prm800k", records);
}

test("alternatives go to the annotation, and the source repeats no step", async () => {
  const [record] = await recordsOf(LINE);
  expect(record.steps).toEqual([{ text: "Multiply four twos." }, { text: "That gives 8." }]);
  expect(record.annotations[0].labels.steps).toEqual([
    { rating: 1 },
    { rating: -1, alternatives: [{ text: "That gives 16.", rating: 1 }] },
  ]);
  expect(record.annotations[0].source).toEqual({
    format: "prm800k",
    phase: 2,
    question: { ground_truth_answer: "16", pre_generated_answer: "8", pre_generated_verifier_score: 5.5e-5 },
  });
});

test.each([
  ["nothing odd", "", ""],
  ["a whole float", "5.5e-05", "1.0"],
  ["an integer score", "5.5e-05", "1"],
  ["a negative zero", "5.5e-05", "-0.0"],
  ["NaN", "5.5e-05", "NaN"],
  ["a float for a time", "41200", "41200.0"],
  ["a float for a rating", '"rating": 1,', '"rating": 1.0,'],
  ["a number for an answer", '"16"', "16"],
  ["a huge integer", '"generation": 2', '"generation": 2, "seed": 123456789012345678901234567890'],
  [
    "keys that look like indexes",
    '"flagged": false',
    '"flagged": false, "p": {"1": 1e-07, "-1": 2.0, "0": []}, "0": 1',
  ],
  ["a key called __proto__", '"total_time"', '"__proto__": {"a": 1}, "total_time"'],
  ["an absent key", '"ground_truth_solution": null, ', ""],
  ["another order", '"rating": -1, "flagged": null', '"flagged": null, "rating": -1'],
  ["a null timestamp", '"2025-03-04T09:15:27.250000"', "null"],
  ["both flags", /question": false/g, 'question": true'],
  ["a screening record with a generation", 'screening_question": false', 'screening_question": true'],
  [
    "a rated text that differs from the step",
    '"text": "That gives 8."',
    '"text": "That gives 8.\\n\\n# Answer"',
  ],
  [
    "a written step as a string",
    '"human_completion": null',
    '"human_completion": "Caf\\u00e9 \\ud83d\\ude00 \\u007f"',
  ],
])("a record with %s comes back byte for byte", async (_, from, to) => {
  const line = LINE.replace(from, to);
  expect(line === LINE).toBe(from === "");
  expect(await exported(line)).toBe(line);
});

const completion = (text, rating) => ({ text, rating, flagged: false });
const phase1 = (steps) => ({
  ...exampleOf("prm800k"),
  generation: null,
  question: { problem: "What is 2^4?", ground_truth_answer: "16" },
  label: { steps, total_time: 5, finish_reason: "give_up" },
});

test("phase 1's solution is the path of chosen and written steps", async () => {
  const human = { text: "c", rating: null, source: "human", flagged: false, corrected_rating: 1 };
  const line = dumps(
    phase1([
      {
        completions: [completion("x", -1), completion("a", 1)],
        human_completion: human,
        chosen_completion: 1,
      },
      { completions: [completion("y", -1)], human_completion: human, chosen_completion: null },
      { completions: null, human_completion: null, chosen_completion: null },
    ]),
  );
  const [record] = await recordsOf(line);
  expect(textsOf(record)).toEqual(["a", "c"]);
  expect(record.annotations[0].labels.steps.map((step) => step.rating)).toEqual([1, null, null]);
  expect(await exported(line)).toBe(line);
});

test("any arrangement of completions comes back byte for byte", async () => {
  const text = fc.oneof(fc.constantFrom("a", "b", ""), fc.string({ unit: "binary", maxLength: 4 }));
  const rated = fc.record({
    text,
    rating: fc.constantFrom(1, 0, -1, null),
    flagged: fc.constantFrom(null, false, true),
  });
  const human = fc.option(
    text.map((written) => ({ text: written, rating: null, source: "human", flagged: false })),
    { freq: 2 },
  );
  const step = fc
    .tuple(fc.array(rated, { maxLength: 3 }), human, fc.nat(3))
    .map(([completions, human_completion, chosen]) => ({
      completions,
      human_completion,
      chosen_completion: chosen < completions.length ? chosen : null,
    }));
  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { maxLength: 4 }),
      fc.option(fc.array(text, { maxLength: 4 }), { freq: 3 }),
      async (steps, generated) => {
        const record = phase1(steps);
        if (generated)
          record.question = {
            ...exampleOf("prm800k").question,
            pre_generated_steps: generated,
            pre_generated_verifier_score: 0.5,
          };
        expect(await exported(dumps(record))).toBe(dumps(record));
      },
    ),
    { seed: 3, numRuns: 500 },
  );
});

test.each([
  ['"rating": -1', '"rating": 2', "label.steps[1].completions[0].rating"],
  ['"chosen_completion": 0', '"chosen_completion": 4', "label.steps[0].chosen_completion"],
  ['"found_error"', '"done"', "label.finish_reason"],
  ['"What is 2^4?"', '" "', "question.problem"],
])("%s changed to %s names the field", async (from, to, field) => {
  expect((await readAll(LINE + LINE.replace(from, to))).invalid).toMatchObject([{ place: "line 2", field }]);
});

test("the flags give the kind", async () => {
  const flagged = (gold, screening) => ({
    ...exampleOf("prm800k"),
    is_quality_control_question: gold,
    is_initial_screening_question: screening,
  });
  const records = await recordsOf(
    jsonLines(flagged(false, false), flagged(true, false), flagged(false, true)),
  );
  expect(records.map((record) => record.annotations[0].kind)).toEqual(["work", "gold", "screening"]);
});
