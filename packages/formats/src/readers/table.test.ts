import { expect, test } from "vitest";
import { openFile } from "../index.ts";
import { exampleOf } from "../testing/examples.ts";
import { jsonLines, readAll, recordsOf, sourceOf, textsOf } from "../testing/files.ts";

test("a lone answer is the expected one, with a note, until the user says otherwise", async () => {
  const content = jsonLines({ prompt: "a", output: "b", answer: 7 });
  const file = await readAll(content);
  expect(file).toMatchObject({
    fields: { problem: "prompt", solution: "output", expectedAnswer: "answer" },
    split: "auto",
  });
  expect(file.notes).toEqual([expect.stringContaining("expected answer")]);
  for (const fields of [{ answer: "answer" }, { expectedAnswer: null }]) {
    expect(await recordsOf(content, { fields })).toMatchObject([
      { expectedAnswer: null, samples: [{ answer: "7" }] },
    ]);
  }
});

test("an id that repeats names the problem, so it is only metadata", async () => {
  const idsOf = async (...ids) =>
    (await recordsOf(jsonLines(...ids.map((id) => ({ id, question: "a", response: "b" }))))).map(
      (record) => record.samples[0],
    );
  expect(await idsOf(1, 2)).toMatchObject([{ id: "1" }, { id: "2" }]);
  expect(await idsOf(1, 1)).toMatchObject(Array(2).fill({ id: null, metadata: { id: 1 } }));
});

test("other columns are kept, and a solution beside a response is the reference", async () => {
  const row = {
    instruction: "Add.",
    input: "1, 2",
    response: "3",
    solution: "It is 3.",
    model: "m",
    prm_score: 0.5,
    tags: ["x"],
  };
  const [record] = await recordsOf(jsonLines(row));
  expect(record).toMatchObject({ problem: "Add.\n\n1, 2", referenceSolution: "It is 3." });
  expect([record.samples[0].metadata, record.samples[0].extra]).toEqual([
    { model: "m" },
    { prm_score: 0.5, tags: ["x"] },
  ]);
});

test.each([
  ['["It\'s a", "b\\nc"]', ["It's a", "b\nc"]],
  ["[\"It's a\", 'b\\nc \\\\frac \\xe9']", ["It's a", "b\nc \\frac é"]],
  ["['a'\n 'b']", ["a", "b"]],
  ["[1, 2]", ["[1, 2]"]],
  ["[asy]x[/asy]", ["[asy]x[/asy]"]],
])("the cell %j gives the steps %j", async (cell, steps) => {
  expect(textsOf((await recordsOf(`question,solution\na,"${cell.replaceAll('"', '""')}"`))[0])).toEqual(
    steps,
  );
});

test("a file whose solution has an unknown name still shows its columns, and is read once mapped", async () => {
  const content = jsonLines({ question: "a", attempt: "First do this.\nThen do that." });
  expect(await openFile(sourceOf(content), {})).toMatchObject({
    format: "table",
    columns: ["question", "attempt"],
    fields: { problem: "question" },
  });
  await expect(readAll(content)).rejects.toMatchObject({ code: "missing-column" });
  await expect(readAll(content, { fields: { solution: "try" } })).rejects.toMatchObject({
    code: "unknown-column",
  });
  expect(
    textsOf((await recordsOf(content, { fields: { solution: "attempt" }, split: "none" }))[0]),
  ).toHaveLength(1);
});

test("steps beside an expected answer of another name keep that answer", async () => {
  expect(await recordsOf(jsonLines({ problem: "a", steps: ["b"], expected_answer: "c" }))).toMatchObject([
    { expectedAnswer: "c" },
  ]);
});

test("each sample of a line is an item with its own share of the lists", async () => {
  const line = exampleOf("samples");
  const { items, records, invalid } = await readAll(
    jsonLines(line, { ...line, response: ["", "a"] }, { ...line, pred: ["8"] }),
  );
  expect(records[1].samples).toMatchObject([
    { id: null, answer: "16", isCorrect: true, extra: { pred_score: [2.25] } },
  ]);
  expect(invalid).toMatchObject([
    { place: "line 2, sample 1", field: "response" },
    { place: "line 3", field: "pred" },
  ]);
  expect(items.map((item) => item.position)).toEqual([0, 1, 2, 3, 4]);
});

test("a score that is not a grade says nothing of correctness", async () => {
  const [record] = await recordsOf(jsonLines({ ...exampleOf("samples"), score: [0.2, 1] }));
  expect(record.samples[0]).toMatchObject({ isCorrect: null, metadata: { score: 0.2 } });
});

test("MATH's solution is the reference, unless the user maps it", async () => {
  const content = jsonLines(exampleOf("problems"));
  expect(await recordsOf(content)).toMatchObject([
    {
      steps: null,
      expectedAnswer: "16",
      referenceSolution: expect.stringContaining("Four"),
      samples: [{ id: "powers/3", metadata: { subject: "Algebra", level: 1 } }],
    },
  ]);
  expect(textsOf((await recordsOf(content, { fields: { solution: "solution" } }))[0])).toHaveLength(1);
});

test("a worked answer is not given to annotators as the expected one", async () => {
  expect(await recordsOf(jsonLines({ question: "a", answer: "Add them.\n#### 18" }))).toMatchObject([
    { expectedAnswer: "18", referenceSolution: "Add them.\n#### 18" },
  ]);
});

test("a solution beside a column with thinking is the reference, unless it is mapped", async () => {
  const content = jsonLines({ problem: "a", solution: "b", final_trace: "<think>c</think>d" });
  expect(await readAll(content)).toMatchObject({
    records: [{ referenceSolution: "b", steps: [{ text: "c" }, { text: "d" }] }],
    notes: [expect.stringContaining("(--field solution=solution)")],
  });
  expect(await recordsOf(content, { fields: { solution: "solution" } })).toMatchObject([
    { steps: [{ text: "b" }] },
  ]);
});

test.each([
  [{ r1_attempt: "so on ".repeat(9) }, [expect.stringContaining("(--field solution=r1_attempt)")]],
  [{ model: "R1", judge_output: "<think>c</think>Right." }, []],
])("a solution beside %j stays the one to rate", async (more, notes) => {
  expect(await readAll(jsonLines({ problem: "a", solution: "b", ...more }))).toMatchObject({
    records: [{ steps: [{ text: "b" }] }],
    notes,
  });
});

test("a table with no header keeps its first row, and has numbered columns", async () => {
  const long = "x".repeat(300);
  const fields = { problem: "column 2", solution: "column 3" };
  expect(await readAll(`7,a,${long}\n8,b,c\n`, { fields })).toMatchObject({
    records: [{ problem: "a" }, { problem: "b" }],
    notes: [expect.stringContaining("no header")],
  });
});
