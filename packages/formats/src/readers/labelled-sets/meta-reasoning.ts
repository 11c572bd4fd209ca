/** MR-GSM8K, MR-MATH and MR-Ben, which give a verdict on each solution and its first error, counted from 1. */
import type { Json, JsonObject } from "@stepmark/core";
import { asList, isBlank, list, mapItems, omit, optionalFlag, text } from "../fields.ts";
import type { Count } from "../reader.ts";
import { describeSet } from "./describe-set.ts";

const FIRST_ERROR = "model_output_solution_first_error_step";
const VERDICT = "model_output_solution_correctness";
const SHARED_FIELDS = {
  problem: "question",
  expectedAnswer: "ground_truth_answer",
  isCorrect: "model_output_answer_correctness",
  firstError: FIRST_ERROR,
};

/** "N/A" is no error only where the verdict agrees. A label that cannot be used is kept as an unknown key. */
function withVerdict(
  record: JsonObject,
  verdictKey: string,
  errorKey: string,
  count: Count,
  step = record[errorKey],
): JsonObject {
  const isRight = optionalFlag(record[verdictKey], verdictKey);
  if (isRight === null && step !== undefined) return { ...record, [errorKey]: step };
  if (isRight === null) return record;
  if (isRight && isBlank(record[errorKey])) return { ...record, [errorKey]: -1 };
  if (!isRight && step !== undefined && !isBlank(step)) return { ...record, [errorKey]: step };
  count(
    "gave a first error that fits no single step, or contradicts the verdict, and came in without labels.",
  );
  return { ...omit(record, [errorKey]), unplaced_label: record[errorKey] ?? null };
}

export const mrGsm8k = describeSet({
  name: "mr-gsm8k",
  title: "MR-GSM8K",
  matches: (record) => "question" in record && "model_output_steps" in record,
  defaults: { fields: { ...SHARED_FIELDS, solution: "model_output_steps", id: "uuid" }, countFrom: 1 },
  referenceColumn: "ground_truth_solution",
  reasonColumn: "model_output_solution_first_error_reason",
  otherKeys: [VERDICT],
  prepare: (record, count) => withVerdict(record, VERDICT, FIRST_ERROR, count),
});

const PIECES = "model_output_step_format";

export const mrMath = describeSet({
  name: "mr-math",
  title: "MR-MATH",
  matches: (record) => "question" in record && PIECES in record,
  defaults: {
    fields: { ...SHARED_FIELDS, solution: PIECES, ratings: "rating", id: "id" },
    countFrom: 1,
    zeroMeans: "neutral",
  },
  otherKeys: [VERDICT],
  prepare(record, count) {
    const join = (step: Json): string =>
      (Array.isArray(step) ? step : [step]).map((piece) => text(piece, "")).join("\n");
    const steps = mapItems(list(record[PIECES], PIECES), PIECES, join);
    // Both of the set's files number their records from 0.
    const id = "rating" in record && !isBlank(record.id) ? { id: `redundant-${record.id}` } : undefined;
    return { ...withVerdict(record, VERDICT, FIRST_ERROR, count), ...id, [PIECES]: steps };
  },
});

const [STEPS, STEP, ANSWER] = [
  "Model_Solution_Steps",
  "Model_Solution_First_Error_Step",
  "Ground_Truth_Answer_Modified",
];

export const mrBen = describeSet({
  name: "mr-ben",
  title: "MR-Ben",
  matches: (record) => "Question" in record && STEPS in record,
  defaults: {
    fields: { problem: "Question", solution: STEPS, expectedAnswer: ANSWER, firstError: STEP },
    countFrom: 1,
  },
  referenceColumn: "Ground_Truth_Analysis",
  reasonColumn: "Model_Solution_Error_Reason",
  otherKeys: ["Model_Solution_Correctness", "Ground_Truth_Answer"],
  prepare(record, count) {
    const entries = asList(record[STEPS]);
    const label = typeof record[STEP] === "object" ? "" : String(record[STEP] ?? "");
    const { steps, index } = entries
      ? numberedSteps(entries, label)
      : linesOfCode(text(record[STEPS], STEPS), label);
    return {
      ...withVerdict(record, "Model_Solution_Correctness", STEP, count, index < 0 ? null : index + 1),
      [STEPS]: steps,
      [ANSWER]: (isBlank(record[ANSWER]) ? record.Ground_Truth_Answer : record[ANSWER]) ?? null,
    };
  },
});

/** `index` is that of the step which the label means, or -1. */
type Placed = { steps: string[]; index: number };

/** A step is an entry that starts "Step N", with the unnumbered entries after it. Leading ones join the first. */
function numberedSteps(entries: Json[], label: string): Placed {
  const steps: { number?: number; lines: string[] }[] = [];
  for (const line of mapItems(entries, STEPS, (entry) => text(entry, ""))) {
    const digits = /^[\s*#]*Step\s*(\d+)/i.exec(line)?.[1];
    if (steps.length === 0 || (digits && steps.at(-1)?.number !== undefined)) steps.push({ lines: [] });
    const step = steps.at(-1) as (typeof steps)[number];
    step.lines.push(line);
    if (digits) step.number = Number(digits);
  }
  const wanted = Number(/^\s*(?:Step\s*)?(\d+)(?:\.0)?\s*$/i.exec(label)?.[1]);
  return {
    steps: steps.map(({ lines }) => lines.join("\n")),
    index: steps.findIndex(({ number }) => number === wanted),
  };
}

/** The label quotes a line. Indentation decides only between lines that are otherwise alike. */
function linesOfCode(code: string, label: string): Placed {
  const steps = code.split(/\r?\n/).filter((line) => line.trim());
  const alike = steps.flatMap((line, index) => (line.trim() === label.trim() ? [index] : []));
  const found = alike.length > 1 ? alike.filter((index) => steps[index] === label) : alike;
  return { steps, index: found.length === 1 ? (found[0] ?? -1) : -1 };
}
