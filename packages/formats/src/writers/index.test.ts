import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { newAnnotation, newSample, newSolution } from "../readers/new-records.ts";
import { examplesOf } from "../testing/examples.ts";
import { recordsOf, writeAll } from "../testing/files.ts";

const LABELS = [
  { rating: 0 },
  {
    rating: -1,
    alternatives: [
      { text: "x", rating: 1 },
      { text: "y", rating: null },
    ],
    written: "w",
  },
];

function labelled(annotation = {}, texts = ["a", "é", "c"], steps = LABELS, finishReason = "found_error") {
  return newSolution({
    problem: "p",
    expectedAnswer: "4",
    steps: texts.map((text) => (typeof text === "string" ? { text } : text)),
    samples: [newSample({ id: "s", answer: "5", verifierScore: 1 })],
    annotations: [
      newAnnotation({
        labeler: "u",
        timestamp: "t",
        activeMs: 7,
        generation: 3,
        labels: { steps, finishReason },
        ...annotation,
      }),
    ],
  });
}
const rowsOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function labelledTrace() {
  const [{ steps }] = await recordsOf(examplesOf("trace")[1]);
  return labelled(
    {},
    steps,
    [null, null, -1, null, 1].map((rating) => ({ rating })),
  );
}

describe("PRM800K", () => {
  test("new work has phase 2's shape and Python's spelling", () => {
    expect(writeAll("prm800k", [labelled()])).toBe(
      '{"labeler": "u", "timestamp": "t", "generation": 3, "is_quality_control_question": false, "is_initial_screening_question": false, ' +
        '"question": {"problem": "p", "ground_truth_solution": null, "ground_truth_answer": "4", "pre_generated_steps": ["a", "\\u00e9", "c"], ' +
        '"pre_generated_answer": "5", "pre_generated_verifier_score": 1.0}, "label": {"steps": [' +
        '{"completions": [{"text": "a", "rating": 0, "flagged": null}], "human_completion": null, "chosen_completion": 0}, ' +
        '{"completions": [{"text": "\\u00e9", "rating": -1, "flagged": null}, {"text": "x", "rating": 1, "flagged": false}, {"text": "y", "rating": null, "flagged": false}], ' +
        '"human_completion": {"text": "w", "rating": null, "source": "human", "flagged": false}, "chosen_completion": null}], ' +
        '"total_time": 7, "finish_reason": "found_error"}}\n',
    );
  });

  test.each([
    ["gold", true, false, 3],
    ["screening", false, true, -1],
    ["practice", false, true, -1],
    ["review", false, false, 3],
  ])("the kind %s sets the flags and the generation", (kind, gold, screening, generation) => {
    expect(JSON.parse(writeAll("prm800k", [labelled({ kind })]))).toMatchObject({
      is_quality_control_question: gold,
      is_initial_screening_question: screening,
      generation,
    });
  });

  test("a trace's steps are written as text, and its context is unrated", async () => {
    const { label } = JSON.parse(writeAll("prm800k", [await labelledTrace()]));
    expect(label.steps.slice(2, 4).map((step) => step.completions[0])).toMatchObject([
      { text: 'A power.\n\npower({"base":2,"exponent":3})', rating: -1 },
      { text: "8", rating: null },
    ]);
  });
});

describe("TRL", () => {
  test("a row ends at the last rated step, and neutral is positive unless switched", () => {
    expect(rowsOf(writeAll("trl", [labelled()]))).toEqual([
      { prompt: "p", completions: ["a", "é"], labels: [true, false] },
    ]);
    expect(rowsOf(writeAll("trl", [labelled()], { neutral: "negative" }))[0].labels).toEqual([false, false]);
  });

  test("rated alternatives and written steps add rows on request", () => {
    expect(rowsOf(writeAll("trl", [labelled()], { alternatives: true })).slice(1)).toEqual([
      { prompt: "p", completions: ["a", "x"], labels: [true, true] },
      { prompt: "p", completions: ["a", "w"], labels: [true, true] },
    ]);
  });

  test("a written step on the solution's own path is true, and adds no row", () => {
    const record = labelled({}, ["w"], [{ rating: null, written: "w" }], "solution");
    expect(rowsOf(writeAll("trl", [record], { alternatives: true }))).toEqual([
      { prompt: "p", completions: ["w"], labels: [true] },
    ]);
  });

  test("a trace's context gets no label of its own", async () => {
    expect(rowsOf(writeAll("trl", [await labelledTrace()]))).toEqual([
      {
        prompt: "Use the tools.\n\nWhat is 2^4?",
        completions: [expect.stringContaining("power("), "8\n\nThat gives 8."],
        labels: [false, true],
      },
    ]);
  });
});

describe("ProcessBench", () => {
  test("an annotation without a verdict is left out, and the file is still JSON", () => {
    const giveUp = labelled({}, ["a"], [], "give_up");
    expect(JSON.parse(writeAll("processbench", [giveUp]))).toEqual([]);
    expect(JSON.parse(writeAll("processbench", [giveUp, labelled(), labelled()]))).toEqual(
      Array(2).fill({
        id: "s",
        generator: null,
        problem: "p",
        steps: ["a", "é", "c"],
        final_answer_correct: null,
        label: 1,
      }),
    );
  });

  test("an imported record keeps its own fields beside another record's sample", async () => {
    const original = [{ ...JSON.parse(examplesOf("processbench")[0])[0], id: 7, split: "dev" }];
    const [record] = await recordsOf(JSON.stringify(original));
    expect(JSON.parse(writeAll("processbench", [{ ...record, samples: labelled().samples }]))).toEqual(
      original,
    );
  });
});

describe("CSV", () => {
  const cellsOf = (record) => parse(writeAll("csv", [record]), { bom: true, columns: true });

  test("formulas are escaped, and -1 is still a number", () => {
    const rows = cellsOf(labelled({}, ["=1+1", "-x", " @a", "+b", "-1", 'a,"b"\nc;=d']));
    expect(rows.map((row) => row.step_text)).toEqual(["'=1+1", "'-x", "' @a", "'+b", "-1", 'a,"b"\nc;=d']);
    expect(rows.map((row) => row.rating)).toEqual(["0", "-1", "", "", "", ""]);
  });

  test("a text too long for Excel is cut, and says so", () => {
    const [{ step_text: text }] = cellsOf(labelled({}, ["x".repeat(40_000)]));
    expect([text.length, text.endsWith("[…cut]")]).toEqual([32_767, true]);
  });

  test("a model's labels say so", () => {
    expect(cellsOf(labelled({ kind: "model" }))[0].kind).toBe("model");
  });
});

test.each(["prm800k", "stepmark", "trl", "processbench"])(
  "a model's labels are still a model's after %s",
  async (format) => {
    const records = await recordsOf(writeAll(format, [labelled({ kind: "model" }), labelled()]));
    expect(records.map((record) => record.annotations[0].kind)).toEqual(["model", "work"]);
  },
);
