import { ANNOTATION_KINDS, FINISH_REASONS, GOLD_USES, STANDINGS, STEP_ROLES } from "@stepmark/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exampleOf } from "../testing/examples.ts";
import { jsonLines, readAll, recordsOf, writeAll } from "../testing/files.ts";

const text = fc.string({ unit: "binary", maxLength: 6 });
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const few = (arbitrary, minLength = 0) => fc.array(arbitrary, { minLength, maxLength: 3 });
/** An object with all the `required` keys and any of the `optional`. */
const shape = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
const key = fc.oneof(
  text,
  fc.constantFrom("text", "Steps", "extra", "gold", "label", "messages", "ID", "__proto__", "other_samples"),
);
const value = fc.oneof(text, fc.integer(), fc.constant(null), few(text), shape({ problem: text }));
const extra = fc.dictionary(key, value, { minKeys: 1, maxKeys: 3 });
const rating = fc.constantFrom(1, 0, -1, null);

const step = shape(
  { text },
  {
    role: fc.constantFrom(...STEP_ROLES),
    thinking: text,
    toolCalls: few(shape({ name: text, arguments: text }, { id: text })),
    toolResults: few(shape({ text }, { callId: text, name: text, isError: fc.boolean() })),
    alternatives: few(text),
    extra,
  },
);
const sample = shape(
  {
    id: maybe(fc.uuid()),
    answer: maybe(text),
    isCorrect: maybe(fc.boolean()),
    verifierScore: maybe(fc.nat().map((n) => n / 7)),
    metadata: extra,
  },
  { expectedAnswer: text, extra },
);
const label = shape(
  { rating },
  {
    unsure: fc.boolean(),
    comment: text,
    alternatives: few(shape({ text, rating })),
    written: text,
    rubric: shape({ utility: fc.boolean() }),
    severity: fc.constant("major"),
    issues: few(text),
  },
);
const revision = {
  labels: shape(
    { steps: few(label), finishReason: fc.constantFrom(...FINISH_REASONS) },
    { reason: text, outcome: fc.constant("unclear") },
  ),
  timestamp: maybe(text),
  activeMs: maybe(fc.nat()),
};
const annotation = shape({
  ...revision,
  labeler: fc.uuid(),
  kind: fc.constantFrom(...ANNOTATION_KINDS),
  generation: maybe(fc.integer({ min: -1 })),
  standing: fc.constantFrom(...STANDINGS),
  tieBreak: fc.boolean(),
  unchecked: fc.boolean(),
  superseded: fc.boolean(),
  guidelinesVersion: maybe(fc.nat()),
  earlierRevisions: few(shape(revision)),
  source: maybe(extra),
});
const solution = shape(
  {
    problem: text.map((end) => `p${end}`),
    expectedAnswer: maybe(text),
    referenceSolution: maybe(text),
    steps: fc.tuple(shape({ text }), step, step),
    samples: few(sample, 1),
    generation: maybe(fc.nat()),
    annotations: few(annotation),
  },
  {
    placement: fc.constantFrom("pool", "queue", "withdrawn"),
    gold: shape(
      { firstErrors: few(fc.constantFrom(-1, 0), 1), explanation: text },
      { negativeSteps: few(fc.constant(0)), use: fc.constantFrom(...GOLD_USES) },
    ),
  },
);

test("writing and then reading changes nothing", async () => {
  await fc.assert(
    fc.asyncProperty(few(solution, 1), async (records) => {
      expect(await recordsOf(writeAll("stepmark", records))).toEqual(records);
    }),
    { seed: 4, numRuns: 200 },
  );
});

test("an export leaves out defaults, and its consensus is not read back", async () => {
  const [record] = await recordsOf(jsonLines({ problem: "a", steps: ["b"], step_scores: [0.5] }));
  const labels = { steps: [{ rating: 1 }], finishReason: "solution" };
  const consensus = {
    firstError: -1,
    labels,
    decidedBy: "majority",
    labeler: "x",
    votes: [{ firstError: -1, count: 2 }],
  };
  const written = writeAll("stepmark", [{ ...record, consensus }]);
  expect(JSON.parse(written)).toEqual({
    problem: "a",
    steps: ["b"],
    is_correct: null,
    step_scores: [0.5],
    generation: null,
    annotations: [],
    consensus: {
      first_error: -1,
      decided_by: "majority",
      labeler: "x",
      steps: [{ rating: 1 }],
      finish_reason: "solution",
      votes: [{ first_error: -1, count: 2 }],
    },
  });
  expect(await recordsOf(written)).toEqual([record]);
});

const annotated = (steps, more = {}) => ({
  annotations: [{ labeler: "x", finish_reason: "solution", steps, ...more }],
});

const weighed = (negative, confidence) => ({
  labelled_under: { weighed: { votes: 2, leader: { negative, confidence } } },
});

test.each([
  [weighed([0, 2], 0.9), "labelled_under.weighed.leader.negative[1]", "not the index of a step"],
  [weighed([0], 90), "labelled_under.weighed.leader.confidence", "<=1"],
  [{ steps: [] }, "steps", "is empty"],
  [{ steps: ["a", { alternatives: [] }] }, "steps[1].text", "string"],
  [{ gold: { first_error: [0, 2] } }, "gold.first_error[1]", "from 0 to 1"],
  [{ gold: { first_error: [] } }, "gold.first_error", "[-1]"],
  [{ gold: { first_error: 0, negative_steps: [5] } }, "gold.negative_steps[0]", "from 0 to 1"],
  [{ steps: ["a", { text: "b", role: "user" }] }, "gold.first_error[0]", "takes no rating"],
  [{ is_correct: "maybe" }, "is_correct", "true or false"],
  [{ verifier_score: "1,250" }, "verifier_score", "ambiguous"],
  [annotated([{ rating: 2 }]), "annotations[0].steps[0].rating", "1|0|-1"],
  [annotated(Array(3).fill({ rating: 1 })), "annotations[0].steps[2]", "not there"],
  [annotated([], { source: { format: "prm800k" } }), "annotations[0].source.phase", "1|2"],
  [{ problem: undefined, steps: undefined, prm_score: 0.5 }, null, "holds scores but no problem"],
])("%j is a located error", async (change, field, words) => {
  const { invalid } = await readAll(
    jsonLines(exampleOf("stepmark"), { ...exampleOf("stepmark"), ...change }),
  );
  expect(invalid).toEqual([{ place: "line 2", field, cause: expect.stringContaining(words) }]);
});
