import {
  type AnnotationRecord,
  firstErrorOf,
  type SolutionRecord,
  type StepLabel,
  type StepRecord,
  standingOf,
  stepText,
} from "@stepmark/core";
import { stringify } from "csv-stringify/sync";
import type { WrittenFormat } from "../contract.ts";
import { byAnnotation } from "./by-annotation.ts";

/** Excel spills a longer text over the rows below. */
const EXCEL_CELL_CHARACTERS = 32_767;
const TRUNCATION_SUFFIX = " […cut]";

interface StepRow {
  record: SolutionRecord;
  annotation: AnnotationRecord;
  index: number;
  step: StepRecord | undefined;
  label: StepLabel | undefined;
}
type Cell = string | number | boolean | null | undefined;

const COLUMNS: Record<string, (row: StepRow) => Cell> = {
  sample_id: ({ record }) => record.samples[0].id,
  problem: ({ record }) => record.problem,
  expected_answer: ({ record }) => record.samples[0].expectedAnswer ?? record.expectedAnswer,
  step_index: ({ step, index }) => step && index,
  role: ({ step }) => step?.role,
  step_text: ({ step }) => step && stepText(step),
  rating: ({ label }) => label?.rating,
  unsure: ({ label }) => label?.unsure,
  comment: ({ label }) => label?.comment,
  written_step: ({ label }) => label?.written,
  alternatives: ({ label }) => JSON.stringify(label?.alternatives),
  rubric: ({ label }) => JSON.stringify(label?.rubric),
  severity: ({ label }) => label?.severity,
  issues: ({ label }) => label?.issues?.join("; "),
  first_error: ({ annotation }) => firstErrorOf(annotation.labels),
  finish_reason: ({ annotation }) => annotation.labels.finishReason,
  reason: ({ annotation }) => annotation.labels.reason,
  outcome: ({ annotation }) => annotation.labels.outcome,
  labeler: ({ annotation }) => annotation.labeler,
  kind: ({ annotation }) => annotation.kind,
  standing: ({ annotation }) => standingOf(annotation),
  generation: ({ annotation }) => annotation.generation,
  guidelines_version: ({ annotation }) => annotation.guidelinesVersion,
  timestamp: ({ annotation }) => annotation.timestamp,
  active_ms: ({ annotation }) => annotation.activeMs,
};

/** They come last, so that every other column has one place. */
const REASONING_COLUMNS: typeof COLUMNS = {
  follows_from: ({ label }) => label?.followsFrom,
  corrects: ({ label }) => label?.corrects,
  tags: ({ label }) => label?.tags?.join("; "),
  bulk: ({ label }) => label?.bulk,
};

const ALL_COLUMNS = { ...COLUMNS, ...REASONING_COLUMNS };
export const CSV_HEADINGS = Object.keys(ALL_COLUMNS);

export const csv: WrittenFormat = {
  extension: "csv",
  mediaType: "text/csv; charset=utf-8",
  unit: "annotation",
  omits: [],
  // Excel needs the byte order mark to read UTF-8.
  createWriter: ({ reasoningColumns }) => {
    const columns = reasoningColumns ? ALL_COLUMNS : COLUMNS;
    return byAnnotation(
      (record, annotation) => serialiseRows(csvRows(record, annotation, columns)),
      `\uFEFF${serialiseRows([Object.keys(columns)])}`,
    );
  },
};

export function csvRows(
  record: SolutionRecord,
  annotation: AnnotationRecord,
  columns = ALL_COLUMNS,
): Cell[][] {
  const length = Math.max(record.steps?.length ?? 0, annotation.labels.steps.length, 1);
  return Array.from({ length }, (_, index) => {
    const row = {
      record,
      annotation,
      index,
      step: record.steps?.[index],
      label: annotation.labels.steps[index],
    };
    return Object.values(columns).map((cell) => cell(row));
  });
}

function serialiseRows(rows: Cell[][]): string {
  return stringify(rows, {
    record_delimiter: "windows",
    // Where Excel splits at semicolons, an unquoted one would start a new cell, which could hold an unescaped formula.
    quoted_match: /[\r\n;\t]/,
    cast: { string: escapeForSpreadsheets, boolean: String },
  });
}

/** An apostrophe keeps a spreadsheet from running the text as a formula (OWASP, "CSV Injection"). */
function escapeForSpreadsheets(text: string): string {
  const isFormula = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(text) && !/^-\d+(?:\.\d+)?$/.test(text);
  const safe = isFormula ? `'${text}` : text;
  if (safe.length <= EXCEL_CELL_CHARACTERS) return safe;
  return (
    safe.slice(0, EXCEL_CELL_CHARACTERS - TRUNCATION_SUFFIX.length).replace(/[\ud800-\udbff]$/, "") +
    TRUNCATION_SUFFIX
  );
}
