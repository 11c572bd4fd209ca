/** Sets that give a rating for each step. They differ in where the steps are, and in what 0 means. */
import type { JsonObject } from "@stepmark/core";
import { asObject, FieldError, list, mapItems, object, omit, text } from "../fields.ts";
import { STEP_TAG } from "../math-shepherd.ts";
import { describeSet } from "./describe-set.ts";

const ZERO_IS_WRONG =
  "In this set, 0 marks a wrong step. If the labels are automatic, say so (--labels-by model).";

const trimmed = (pieces: string[]): string[] => pieces.map((piece) => piece.trim()).filter(Boolean);

export const openR = describeSet({
  name: "openr",
  title: "OpenR's label lists",
  matches: ({ question, process }) =>
    question !== undefined && typeof process === "string" && STEP_TAG.test(process),
  defaults: { fields: { problem: "question", solution: "process", ratings: "labels" }, zeroMeans: "wrong" },
  note: ZERO_IS_WRONG,
  prepare: (record) => ({ ...record, process: trimmed(text(record.process, "process").split(STEP_TAG)) }),
});

const CHAINS = "chain_of_thoughts";

export const versaPrm = describeSet({
  name: "versaprm",
  title: "VersaPRM's label lists",
  matches: (record) => "question" in record && CHAINS in record,
  defaults: {
    fields: { problem: "question", solution: "steps", ratings: "labels", expectedAnswer: "answer" },
    zeroMeans: "wrong",
  },
  referenceColumn: "worked_answer",
  otherKeys: [CHAINS, "augs"],
  note: ZERO_IS_WRONG,
  prepare(record) {
    // Where the problem is from MATH, `answer` is a worked solution, which annotators must not see.
    const isWorked = typeof record.answer === "string" && /\\boxed|\\fbox|(?:\S+\s+){12}/.test(record.answer);
    const shared: JsonObject = isWorked
      ? { ...omit(record, ["answer"]), worked_answer: record.answer ?? null }
      : record;
    const chains = list(record[CHAINS], CHAINS);
    if (chains.length === 0) throw new FieldError(CHAINS, "is empty");
    return mapItems(chains, CHAINS, (chain) => ({ ...omit(shared, [CHAINS]), ...object(chain, "") }));
  },
});

export const vlrmBench = describeSet({
  name: "vlrmbench",
  title: "VLRMBench",
  matches: (record) => "question" in record && "reasoning_error" in record && "step_list" in record,
  defaults: {
    fields: { problem: "question", solution: "reasoning_error", ratings: "task_gt" },
    zeroMeans: "right",
    labelsBy: "model",
  },
  otherKeys: ["step_list"],
  note: "In this set, 1 marks a wrong step.",
  prepare(record) {
    const [lead = "", first = "", ...rest] = ` ${text(record.reasoning_error, "reasoning_error")}`.split(
      /(?=STEP ?\d+:)/,
    );
    return { ...record, reasoning_error: trimmed([lead + first, ...rest]) };
  },
});

export const visualProcessBench = describeSet({
  name: "visualprocessbench",
  title: "VisualProcessBench",
  matches: (record) => "question" in record && asObject(record.response)?.process_correctness !== undefined,
  defaults: {
    fields: {
      problem: "question",
      solution: "steps",
      ratings: "process_correctness",
      expectedAnswer: "answer",
    },
    zeroMeans: "neutral",
  },
  otherKeys: ["response"],
  prepare: (record) => ({ ...omit(record, ["response"]), ...object(record.response, "response") }),
});
