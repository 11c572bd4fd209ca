import { expect, test } from "vitest";
import { openFile } from "../index.ts";
import { exampleOf } from "../testing/examples.ts";
import { jsonLines, ratingsOf, readAll, recordsOf, sourceOf, textsOf } from "../testing/files.ts";

const row = (more) => ({ question: "q", steps: ["a", "b", "c"], ...more });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const read = (values, options) => readAll(jsonLines(...values.map((x) => row({ x }))), options);

test.each([
  [[1, 0, -1], {}, [1, 0, -1]],
  [[1, 0, 1], {}, [1, -1, 1]],
  [[1, 0, 1], { zeroMeans: "neutral" }, [1, 0, 1]],
  [[0, 1, 0], { zeroMeans: "right" }, [1, -1, 1]],
  [[true, false, true], {}, [1, -1, 1]],
  [["+", "-", "+"], {}, [1, -1, 1]],
  ["+-+", {}, [1, -1, 1]],
  ["1; 0; -1", {}, [1, 0, -1]],
  ["[1.0, -1.0, nan]", {}, [1, -1]],
  [["Good", "neutral", "BAD"], {}, [1, 0, -1]],
  [[1, -1], {}, [1, -1]],
  [{ 0: 1, 2: -1 }, {}, [1, null, -1]],
  [null, {}, undefined],
])("the ratings %j with %j are %j", async (value, options, ratings) => {
  const { records } = await read([value], { fields: { ratings: "x" }, ...options });
  expect(records.map(ratingsOf)).toEqual([ratings]);
});

test.each([
  [[1, -1, null], {}, [[1, -1], [1, 1, 1], undefined]],
  [[2, "N/A", "Step 1"], { countFrom: 1 }, [[1, -1], [1, 1, 1], [-1]]],
  [
    [3, 0, -1],
    { countFrom: 1 },
    [
      [1, 1, -1],
      [1, 1, 1],
      [1, 1, 1],
    ],
  ],
  [[0, null, undefined], {}, [[-1], [1, 1, 1], undefined]],
  [[0, null], { blankMeans: "unlabelled" }, [[-1], undefined]],
  [
    [[1, 3], []],
    { countFrom: 1 },
    [
      [-1, 1, -1],
      [1, 1, 1],
    ],
  ],
])("the first errors %j with %j are %j", async (values, options, ratings) => {
  const { records } = await read(values, { fields: { firstError: "x" }, ...options });
  expect(records.map(ratingsOf)).toEqual(ratings);
});

test.each([
  ["ratings", [1, 1], "x", "has 2 ratings, but the solution has 3 steps"],
  ["ratings", [1, 1, 1, -1], "x", "has 4 ratings"],
  ["ratings", [1, 0.5, 1], "x[1]", "must be a rating"],
  ["ratings", { 7: 1 }, "x", "past the last"],
  ["firstError", 3, "x", "from 0 to 2"],
  ["firstError", [1, null], "x[1]", "is missing"],
  ["firstError", -2, "x", "from 0 to 2"],
  ["firstError", "second", "x", "must be a number"],
])("%s of %j is an error with its place", async (part, value, field, cause) => {
  const { invalid } = await read([null, value], { fields: { [part]: "x" } });
  expect(invalid).toEqual([{ place: "line 2", field, cause: expect.stringContaining(cause) }]);
});

test("ratings with a gap and no error give no verdict", async () => {
  const { records } = await read([[1, null, 1]], { fields: { ratings: "x" } });
  expect(records[0].annotations[0].labels.finishReason).toBe("give_up");
});

test("ratings and a first error must agree", async () => {
  const { invalid } = await readAll(jsonLines(row({ r: [1, -1, 1], e: 2 })), {
    fields: { ratings: "r", firstError: "e" },
  });
  expect(invalid).toMatchObject([{ field: "e", cause: expect.stringContaining("step 2") }]);
});

test("what 0 means is decided by the whole file, and stated", async () => {
  const zeros = many(500, () => row({ labels: [1, 0, 1] }));
  const [wrong, neutral] = [
    await readAll(jsonLines(...zeros)),
    await readAll(jsonLines(...zeros, ...many(3000, () => row()), row({ labels: [-1] }))),
  ];
  expect([wrong, neutral].map(({ records }) => ratingsOf(records[0]))).toEqual([
    [1, -1, 1],
    [1, 0, 1],
  ]);
  expect(wrong.notes.join()).toMatch(/0 was read as a wrong step.*--zero-means/);
  expect(neutral.notes.join()).toContain("0 was read as neutral");
});

test("a label of only 0 and 1 is said to be ambiguous, and can be read as the outcome", async () => {
  const content = (...labels) =>
    jsonLines(...labels.map((label) => ({ problem: "q", steps: ["a", "b"], label })));
  expect(await readAll(content(0, 1))).toMatchObject({
    outcomeLike: "label",
    notes: [expect.stringContaining("--field isCorrect=label")],
  });
  expect(await readAll(content(0, 1, -1))).toMatchObject({ outcomeLike: null, notes: [] });
  const outcomes = await readAll(content(0, 1), { fields: { isCorrect: "label" } });
  expect(outcomes.records.map(({ samples, annotations }) => [samples[0].isCorrect, annotations])).toEqual([
    [false, []],
    [true, []],
  ]);
  expect(
    (await recordsOf(content(2), { fields: { firstError: "label" }, countFrom: 1 })).map(ratingsOf),
  ).toEqual([[1, -1]]);
});

test.each([
  [
    { problem: "q", steps: ["a", "b"] },
    { label: 1 },
    { annotations: [{ labels: { steps: [{ rating: 1 }, { rating: -1 }] } }] },
  ],
  [{ prompt: "q", completions: ["a", "b"] }, { labels: [true, false] }, { annotations: [{ kind: "work" }] }],
  [{ question: "q", response: "a" }, { expected_answer: "7" }, { expectedAnswer: "7" }],
  [{ problem: "q", steps: ["a"] }, { expected_answer: "7" }, { expectedAnswer: "7" }],
  [{ problem: "q", steps: ["a"], label: -1 }, { expected_answer: "7" }, { expectedAnswer: "7" }],
  [
    { question: "q", response: "a", answer: "6" },
    { expected_answer: "7" },
    { expectedAnswer: "7", samples: [{ answer: "6" }] },
  ],
  [{ question: "q", response: "a", options: null }, { options: ["x", "y"] }, { problem: "q\n\nA. x\nB. y" }],
])("in a file of %j, a late %j counts", async (plain, late, expected) => {
  for (const before of [6, 9000]) {
    const records = await recordsOf(jsonLines(...many(before, () => plain), { ...plain, ...late }));
    expect([records.length, records.at(-1)]).toMatchObject([before + 1, expected]);
  }
});

test("a quick look at a file's start still finds a late column that is mapped", async () => {
  const source = sourceOf(jsonLines(...many(9000, () => row()), row({ late: 1 })));
  expect((await openFile(source, {})).columns).not.toContain("late");
  expect((await openFile(source, { fields: { firstError: "late" } })).fields.firstError).toBe("late");
});

test.each([
  [{ step_ratings: [1, 0, -1] }, "step_ratings", "ratings"],
  [{ whatever: ["+", "+", "-"] }, "whatever", "ratings"],
  [{ labels: [1, 1] }, "labels", "ratings"],
  [{ "First Error": "2" }, "First Error", "firstError"],
  [{ review: { first_wrong_step: 2 } }, "review.first_wrong_step", "firstError"],
  [{ metadata: { error_index: 2 } }, "metadata.error_index", "firstError"],
  [{ error_steps: [1, 2] }, "error_steps", "firstError"],
  [{ label: 2 }, "label", "firstError"],
  [
    {
      steps: [
        { text: "a", rating: 1 },
        { text: "b", rating: -1 },
      ],
    },
    "steps.rating",
    "ratings",
  ],
])("%j is reported as unused, until it is mapped", async (more, key, part) => {
  const content = jsonLines(row(), row(more));
  const file = await readAll(content);
  expect([file.unusedLabels(), file.records[1].annotations]).toEqual([[key], []]);
  expect(file.warnings().join()).toContain(`--field ${part}=`);
  const mapped = await readAll(content, { fields: { [part]: key } });
  expect(mapped.unusedLabels()).toEqual([]);
  expect(mapped.invalid.length + (mapped.records[1]?.annotations.length ?? 0)).toBe(1);
});

test("what only resembles labels is not reported", async () => {
  const more = {
    label: "algebra",
    labels: ["hard"],
    reward: 1,
    level: 0,
    step_scores: [1, 0, 1],
    error: "timeout",
    error_step_pred: 2,
  };
  expect((await readAll(jsonLines(row(more)))).unusedLabels()).toEqual([]);
});

test("labels can be mapped on traces, on each of a line's samples, and on TRL's own column", async () => {
  const [trace] = await recordsOf(jsonLines({ ...exampleOf("trace"), x: [1, -1] }), {
    fields: { ratings: "x" },
  });
  expect(ratingsOf(trace)).toEqual([null, 1, null, -1]);
  const samples = await recordsOf(jsonLines({ ...exampleOf("samples"), x: [1, -1] }), {
    fields: { firstError: "x" },
  });
  expect(samples.map(ratingsOf)).toEqual([[1, -1], [1]]);
  const trl = await recordsOf(jsonLines({ ...exampleOf("trl"), labels: [0, -1] }), {
    fields: { ratings: "labels" },
    labelsBy: "model",
  });
  expect(trl.map((record) => [ratingsOf(record), record.annotations[0].kind])).toEqual([[[0, -1], "model"]]);
});

test("nested paths are mapped, and what is beside them is kept", async () => {
  const content = jsonLines({
    data: { item: { ask: "q", year: 2020 } },
    moves: [
      { say: "a", ok: true },
      { say: "b", ok: false },
    ],
  }).repeat(2);
  await expect(readAll(content)).rejects.toThrow('"data.item.ask"');
  await expect(readAll(content, { fields: { problem: "data.item.asks" } })).rejects.toMatchObject({
    code: "unknown-column",
  });
  for (const text of [content, content.split("\n")[0]]) {
    const [record] = await recordsOf(text, {
      fields: { problem: "data.item.ask", solution: "moves.say", ratings: "moves.ok" },
    });
    expect([record.problem, textsOf(record), ratingsOf(record)]).toEqual(["q", ["a", "b"], [1, -1]]);
    expect(record.samples[0].extra).toEqual({ data: { item: { year: 2020 } } });
  }
});

test.each([
  [{ options: ["A. 21", "B. 23"] }, "A. 21\nB. 23"],
  [{ Choices: "['21', '23']" }, "A. 21\nB. 23"],
  [{ options: { A: 21, B: 23 } }, "A. 21\nB. 23"],
  [{ choices: { label: ["A", "B"], text: ["21", "23"] } }, "A. 21\nB. 23"],
  [
    {
      choices: [
        { label: "A", text: "21" },
        { label: "B", text: "23" },
      ],
    },
    "A. 21\nB. 23",
  ],
  [{ options: "A: 21 B: 23" }, "A: 21 B: 23"],
  [{ A: 21, B: 23, C: 27, D: null }, "A. 21\nB. 23\nC. 27"],
  [{ a: 3, b: 4, c: 5 }, null],
  [{ a: 3, b: 4, c: 5, d: 6 }, "A. 3\nB. 4\nC. 5\nD. 6"],
  [{ options: [] }, null],
  [{ options: { temperature: 0.7 } }, null],
  [{ choices: [{ message: { content: "SECRET" } }] }, null],
])("the options %j are shown as %j", async (more, shown) => {
  const [{ problem }] = await recordsOf(jsonLines(row(more)));
  expect(problem).toBe(shown ? `q\n\n${shown}` : "q");
});

test("any column can be context, and options that the problem has already are not repeated", async () => {
  const problemOf = async (more, options) => (await recordsOf(jsonLines(row(more)), options))[0].problem;
  expect(await problemOf({ passage: ["One.", "Two."] }, { fields: { context: "passage" } })).toBe(
    "q\n\nOne.\nTwo.",
  );
  expect(await problemOf({ options: ["x"] }, { fields: { context: null } })).toBe("q");
  expect(await problemOf({ question: "q\nA. x\nB. y", options: ["x", "y"] })).toBe("q\nA. x\nB. y");
});

test("a named encoding is used, and the note on other text names the option", async () => {
  const content = Buffer.concat([
    Buffer.from("question,response\n"),
    Buffer.from("c8fdbdc7d0ce", "hex"),
    Buffer.from(",a\n"),
  ]);
  expect((await readAll(content)).notes).toEqual([expect.stringContaining("--encoding")]);
  expect(await readAll(content, { encoding: "gbk" })).toMatchObject({
    notes: [],
    records: [{ problem: "三角形" }],
  });
  await expect(readAll(content, { encoding: "utf-8" })).rejects.toMatchObject({ code: "bad-encoding" });
  await expect(readAll(content, { encoding: "klingon" })).rejects.toMatchObject({ code: "unknown-encoding" });
});

test("a lone surrogate is kept in a step, and replaced in a problem with a warning", async () => {
  const file = await readAll(
    jsonLines(row({ question: "😀" }), row({ question: "a\ud83d", steps: ["\ude00"] })),
  );
  expect(file.records.map((record) => [record.problem, textsOf(record)[0]])).toEqual([
    ["😀", "a"],
    ["a\uFFFD", "\ude00"],
  ]);
  expect(file.warnings()).toEqual([expect.stringMatching(/^Line 2 .*lone surrogate.* problem/)]);
});
