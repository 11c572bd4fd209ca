import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import { pythonFloat } from "../json/python-dumps.ts";

type Check = (value: Json | undefined) => boolean;

const isText: Check = (value) => typeof value === "string";
const isNumber: Check = (value) => typeof value === "number";
const isFlag: Check = (value) => typeof value === "boolean";
const orNull =
  (check: Check): Check =>
  (value) =>
    value === null || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);

/** An object with just these keys, in this order. */
function shape(fields: Record<string, Check>): Check {
  const keys = Object.keys(fields);
  const checks = Object.values(fields);
  return (value) => {
    if (!isObject(value)) return false;
    let index = 0;
    for (const key in value) {
      if (key !== keys[index] || !checks[index++]?.(value[key])) return false;
    }
    return index === keys.length;
  };
}

const phase1Question = shape({ problem: isText, ground_truth_answer: orNull(isText) });
const phase2Question = shape({
  problem: isText,
  ground_truth_solution: orNull(isText),
  ground_truth_answer: orNull(isText),
  pre_generated_steps: (value) => Array.isArray(value) && value.length > 0 && value.every(isText),
  pre_generated_answer: orNull(isText),
  pre_generated_verifier_score: orNull(isNumber),
});
const step = shape({
  completions: listOf(shape({ text: isText, rating: orNull(isNumber), flagged: orNull(isFlag) })),
  human_completion: orNull(
    shape({
      text: isText,
      rating: (value) => value === null,
      source: (value) => value === "human",
      flagged: (value) => value === false,
    }),
  ),
  chosen_completion: orNull(isNumber),
});
const hasCanonicalShape = shape({
  labeler: isText,
  timestamp: isText,
  generation: orNull(isNumber),
  is_quality_control_question: isFlag,
  is_initial_screening_question: isFlag,
  question: (value) => phase2Question(value) || phase1Question(value),
  label: shape({ steps: listOf(step), total_time: isNumber, finish_reason: isText }),
});

/** A number that is not a plain integer. */
const FLOAT = /\s*(-?\d+[.eE][\d.eE+-]*|-0|NaN|-?Infinity|-?\d{16})/y;

/** Looks only after each key, which is several times faster than a regular expression over all the text. */
function floatsIn(json: string): { text: string | undefined; endOfKey: number }[] {
  const floats = [];
  for (let at = json.indexOf('":'); at >= 0; at = json.indexOf('":', at + 2)) {
    FLOAT.lastIndex = at + 2;
    const match = FLOAT.exec(json);
    if (match) floats.push({ text: match[1], endOfKey: at });
  }
  return floats;
}

/**
 * Whether `serialiseLine` is sure to reproduce the record, so that it needs no patches. Nearly all records
 * pass, and this check is much cheaper than serialising each one and comparing.
 */
export function isCanonical(record: JsonObject, json: string, score: number | undefined): boolean {
  if (!hasCanonicalShape(record)) return false;
  if (record.is_quality_control_question && record.is_initial_screening_question) return false;
  const [float, another] = floatsIn(json);
  if (score === undefined) return float === undefined;
  return !another && float?.text === pythonFloat(score) && json.endsWith("score", float.endOfKey);
}
