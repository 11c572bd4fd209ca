import { firstErrorOf, takesRating } from "@stepmark/core";
import { describe, expect, test } from "vitest";
import { exampleOf } from "../../testing/examples.ts";
import {
  jsonLines,
  PUBLIC_DATA,
  publicFile,
  ratingsOf,
  readAll,
  recordsOf,
  textsOf,
} from "../../testing/files.ts";

const first = (format) => (format === "mr-ben" ? exampleOf(format).q3 : [exampleOf(format)].flat())[0];
const changed = (format, change) => readAll(jsonLines({ ...first(format), ...change }));
const [VERDICT, STEP] = ["model_output_solution_correctness", "model_output_solution_first_error_step"];
const info = (...flags) => flags.map((flag) => ({ reasoning_correctness: flag }));
const coding = (line) => ({
  Model_Solution_Steps: "if a:\n  pass\n\n  b()\n  pass",
  Model_Solution_First_Error_Step: line,
});

test.each([
  ["agentprocessbench", {}, [null, -1], "work"],
  ["agentprocessbench", { step_labels: { 1: 0 } }, [null, 0], "work"],
  ["mr-gsm8k", {}, [1, -1], "work"],
  ["mr-gsm8k", { [VERDICT]: "correct", [STEP]: "N/A" }, [1, 1], "work"],
  ["mr-math", {}, [1, -1], "work"],
  ["mr-math", { [VERDICT]: undefined, [STEP]: undefined, rating: [0, 1] }, [0, 1], "work"],
  ["mr-ben", {}, [1, -1], "work"],
  ["mr-ben", coding("b()"), [1, 1, -1], "work"],
  ["prmbench", { error_steps: [1] }, [-1, 1], "work"],
  ["prmbench", { error_steps: [] }, [1, 1], "work"],
  ["deltabench", {}, [1, -1], "work"],
  [
    "deltabench",
    { reason_error_section_numbers: [1], sections_labeled_info: info("1", "", "") },
    [-1],
    "work",
  ],
  [
    "deltabench",
    {
      reason_error_section_numbers: [],
      reason_unuseful_section_numbers: [1],
      sections_labeled_info: info("0", ""),
    },
    [0],
    "work",
  ],
  ["openr", { labels: [0, 1] }, [-1, 1], "work"],
  ["versaprm", {}, [1, -1], "work"],
  ["visualprocessbench", {}, [1, -1], "work"],
  ["vlrmbench", {}, [1, -1], "model"],
  ["rlhflow", {}, [1, -1], "model"],
])("%s with %j is rated %j", async (format, change, ratings, kind) => {
  const file = await changed(format, change);
  const [{ labels, kind: given }] = file.records[0].annotations;
  expect([file.format, ratingsOf(file.records[0]), given, firstErrorOf(labels)]).toEqual([
    format,
    ratings,
    kind,
    ratings.indexOf(-1),
  ]);
  expect([file.unusedLabels(), file.warnings()]).toEqual([[], []]);
});

test.each([
  ["mr-gsm8k", { [STEP]: "N/A" }],
  ["mr-gsm8k", { [VERDICT]: "correct" }],
  ["mr-ben", { Model_Solution_First_Error_Step: "7" }],
  ["mr-ben", coding("  pass")],
  ["mr-ben", coding("")],
  ["prmbench", { error_steps: [9] }],
])("%s with %j comes in without labels, and says so", async (format, change) => {
  const file = await changed(format, change);
  expect([file.records[0].annotations, file.warnings()]).toEqual([[], [expect.stringMatching(/^Line 1 /)]]);
});

test.each([
  ["mr-gsm8k", { [STEP]: 3 }, STEP],
  ["mr-math", { model_output_step_format: [["a"], [null]] }, "model_output_step_format[1]"],
  ["deltabench", { reason_error_section_numbers: [null] }, "reason_error_section_numbers[0]"],
  ["openr", { labels: [1, 1, 1] }, "labels"],
  ["agentprocessbench", { step_labels: { 0: 1 } }, "step_labels"],
  ["rlhflow", { conversations: exampleOf("rlhflow").conversations.slice(0, 3) }, "conversations"],
])("%s with %j names the field", async (format, change, field) => {
  const { invalid } = await readAll(jsonLines(first(format), { ...first(format), ...change }));
  expect(invalid).toMatchObject([{ place: "line 2", field }]);
});

test("MR-Ben's lists are not taken for columns where they are of one length", async () => {
  const group = (id) => [id, [{ ...first("mr-ben"), Question_UUID: id }]];
  expect(await recordsOf(JSON.stringify(Object.fromEntries(["a", "b"].map(group))))).toHaveLength(2);
});

test("a set's mapping can be changed like a table's", async () => {
  const content = jsonLines({ ...first("prmbench"), original_process: ["x", "y"] });
  const [record] = await recordsOf(content, { fields: { solution: "original_process", firstError: null } });
  expect([textsOf(record), record.annotations]).toEqual([["x", "y"], []]);
});

test("a reference solution is neither the steps nor the expected answer", async () => {
  const worked = "Four twos multiply to $\\boxed{16}$.";
  expect((await changed("deltabench", { solution: worked })).records).toMatchObject([
    { referenceSolution: worked, expectedAnswer: "16" },
  ]);
  expect((await changed("versaprm", { answer: worked })).records).toMatchObject([
    { referenceSolution: worked, expectedAnswer: null },
  ]);
});

test('without "Step 1:", where RLHFlow\'s problem ends is a stated guess', async () => {
  const conversations = [
    { role: "user", content: "Tom has 2. How many? He has 2." },
    { role: "assistant", content: "+" },
  ];
  const file = await changed("rlhflow", { conversations });
  expect([file.records[0].problem, textsOf(file.records[0]), file.warnings().length]).toEqual([
    "Tom has 2. How many?",
    ["He has 2."],
    1,
  ]);
});

describe.skipIf(!PUBLIC_DATA)("the public files", () => {
  const sets = PUBLIC_DATA ? JSON.parse(publicFile("labelled/expected.json").toString()) : [];
  test.each(sets.filter((set) => set.firstErrorStarts))("$file keeps its labels", async (expected) => {
    const file = await readAll(publicFile(`labelled/${expected.file}`));
    const found = file.records.map(({ annotations: [annotation] }) =>
      annotation ? firstErrorOf(annotation.labels) : null,
    );
    const shown = found.slice(0, expected.firstErrors.length);
    const ratings = file.records.flatMap((record) => ratingsOf(record) ?? []);
    expect(expected).toMatchObject({
      records: file.items.length,
      labelled: found.filter((step) => step !== null).length,
      withError: found.filter((step) => step !== null && step >= 0).length,
      firstErrors: shown,
      firstErrorStarts: shown.map(
        (step, index) =>
          file.records[index].steps[step]?.text
            .trim()
            .replace(/\s+/g, expected.file.startsWith("vlrm") ? " " : "$&")
            .slice(0, 40) ?? null,
      ),
      ...(expected.errorSteps && { errorSteps: ratings.filter((rating) => rating === -1).length }),
    });
    expect([file.invalid, file.unusedLabels()]).toEqual([[], []]);
  });

  test("AgentProcessBench rates every assistant turn", async () => {
    const records = await recordsOf(publicFile("labelled/agentprocessbench-hotpotqa.jsonl"));
    expect(records).toHaveLength(40);
    for (const record of records)
      expect(ratingsOf(record).map((rating) => rating !== null)).toEqual(record.steps.map(takesRating));
  });
});
