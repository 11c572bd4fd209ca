/** Each export format as a dataset: its declared columns, and its rows. */
import {
  type ExportFormat,
  type Image,
  imagesOfProblem,
  imagesOfStep,
  type JsonObject,
  type SolutionRecord,
  toolDefinitionSchema,
} from "@stepmark/core";
import type { Row } from "../containers/container.ts";
import type { WriteOptions } from "../contract.ts";
import { isObject } from "../json/parse-json.ts";
import { pythonFloat } from "../json/python-dumps.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { omit } from "../readers/fields.ts";
import { messageSchema } from "../readers/messages.ts";
import { labelledUnderSchema } from "../readers/stepmark.ts";
import { annotationSchema, revisionSchema } from "../stepmark/annotations.ts";
import { stepSchema } from "../stepmark/steps.ts";
import { CSV_HEADINGS, csvRows } from "../writers/csv.ts";
import { WRITERS } from "../writers/index.ts";
import { toElement } from "../writers/processbench.ts";
import { type Columns, columnsOf } from "./column-types.ts";

export interface DatasetFormat {
  columns: Columns;
  /** A record's rows, as JSON text. */
  rows(record: SolutionRecord, options: WriteOptions): string[];
  /** The pictures of a record's row, where they are not all of the record's. */
  imagesOf?(record: SolutionRecord, row: number): Image[];
  /** Undoes what a declared schema did to a row, where the format's reader would notice. */
  restore?(value: JsonObject): Omit<Row, "place">;
}

/** The rows of a JSON Lines format are its lines, so the two cannot drift apart. */
function linesOf(format: ExportFormat): DatasetFormat["rows"] {
  return (record, options) => WRITERS[format].createWriter(options).write(record).split("\n").slice(0, -1);
}

const COMPLETION = { text: "string", rating: "int64", flagged: "bool" } as const;
const PHASE_2_KEYS = [
  "ground_truth_solution",
  "pre_generated_steps",
  "pre_generated_answer",
  "pre_generated_verifier_score",
];

const prm800k: DatasetFormat = {
  columns: {
    labeler: "string",
    timestamp: "string",
    generation: "int64",
    is_quality_control_question: "bool",
    is_initial_screening_question: "bool",
    question: {
      problem: "string",
      ground_truth_solution: "string",
      ground_truth_answer: "string",
      pre_generated_steps: ["string"],
      pre_generated_answer: "string",
      pre_generated_verifier_score: "float64",
    },
    label: {
      steps: [
        {
          completions: [COMPLETION],
          human_completion: { text: "string", rating: "int64", source: "string", flagged: "bool" },
          chosen_completion: "int64",
        },
      ],
      total_time: "int64",
      finish_reason: "string",
    },
    [MODEL_LABEL_KEY]: "bool",
  },
  rows: linesOf("prm800k"),
  // The reader keeps every difference from PRM800K's own spelling, to export it again.
  restore(row) {
    const value = row[MODEL_LABEL_KEY] === null ? omit(row, [MODEL_LABEL_KEY]) : row;
    const { question } = value;
    if (isObject(question) && question.pre_generated_steps === null)
      value.question = omit(
        question,
        PHASE_2_KEYS.filter((key) => question[key] === null),
      );
    const text = JSON.stringify(value).replace(/(?<="pre_generated_verifier_score":)[-\d][^,}]*/, (score) =>
      pythonFloat(Number(score)),
    );
    return { value, text };
  },
};

const SAMPLE: Columns = {
  id: "string",
  answer: "string",
  is_correct: "bool",
  verifier_score: "float64",
  sample_ground_truth_answer: "string",
  metadata: "json",
  scorers: [
    {
      name: "string",
      kind: "string",
      step_scores: ["float64"],
      rating_probs: [{ "-1": "float64", 0: "float64", 1: "float64" }],
      prm_score: "float64",
      orm_score: "float64",
      predicted_first_error: "int64",
      rationales: ["string"],
    },
  ],
};

const stepmark: DatasetFormat = {
  columns: {
    problem: "string",
    images: ["picture"],
    ground_truth_answer: "string",
    ground_truth_solution: "string",
    steps: [columnsOf(stepSchema)],
    tool_definitions: [columnsOf(toolDefinitionSchema)],
    final_patch: "string",
    ...SAMPLE,
    other_samples: [SAMPLE],
    generation: "int64",
    placement: "string",
    labelled_under: columnsOf(labelledUnderSchema),
    held_out: "bool",
    gold: { first_error: ["int64"], negative_steps: ["int64"], explanation: "string", use: "string" },
    annotations: [columnsOf(annotationSchema)],
    consensus: {
      first_error: "int64",
      decided_by: "string",
      labeler: "string",
      ...columnsOf(revisionSchema.omit({ timestamp: true, active_ms: true })),
      votes: [{ first_error: "int64", count: "int64" }],
    },
  },
  rows: linesOf("stepmark"),
};

const csv: DatasetFormat = {
  columns: {
    ...Object.fromEntries(CSV_HEADINGS.map((heading) => [heading, "string"])),
    step_index: "int64",
    rating: "int64",
    unsure: "bool",
    first_error: "int64",
    generation: "int64",
    guidelines_version: "int64",
    active_ms: "float64",
    follows_from: "int64",
    corrects: "int64",
    bulk: "bool",
  },
  rows: (record) =>
    record.annotations
      .flatMap((annotation) => csvRows(record, annotation))
      .map((cells) =>
        JSON.stringify(Object.fromEntries(CSV_HEADINGS.map((heading, index) => [heading, cells[index]]))),
      ),
  imagesOf: (record, row) => [
    ...(row === 0 ? imagesOfProblem(record) : []),
    ...imagesOfStep(record.steps?.[row] ?? { text: "" }),
  ],
};

export const DATASET_FORMATS: Record<ExportFormat, DatasetFormat> = {
  prm800k,
  stepmark,
  trl: {
    columns: { prompt: "string", completions: ["string"], labels: ["bool"], [MODEL_LABEL_KEY]: "bool" },
    rows: linesOf("trl"),
  },
  processbench: {
    columns: {
      id: "string",
      generator: "string",
      problem: "string",
      steps: ["string"],
      final_answer_correct: "bool",
      label: "int64",
      [MODEL_LABEL_KEY]: "bool",
    },
    rows: (record) =>
      record.annotations
        .flatMap((annotation) => toElement(record, annotation) ?? [])
        .map((element) => JSON.stringify(element)),
  },
  messages: {
    columns: {
      id: "string",
      problem: "string",
      images: ["picture"],
      ground_truth_answer: "string",
      messages: [columnsOf(messageSchema)],
      tools: "json",
      first_error: "int64",
      finish_reason: "string",
      note: "string",
      outcome: "string",
      labeler: "string",
      is_correct: "bool",
      metadata: "json",
      [MODEL_LABEL_KEY]: "bool",
    },
    rows: linesOf("messages"),
  },
  csv,
};
