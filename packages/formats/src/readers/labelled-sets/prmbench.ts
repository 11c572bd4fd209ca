import { asList, list, omit } from "../fields.ts";
import { describeSet } from "./describe-set.ts";

export const prmBench = describeSet({
  name: "prmbench",
  title: "PRMBench",
  matches: (record) => "modified_question" in record && "modified_process" in record,
  defaults: {
    fields: {
      problem: "modified_question",
      solution: "modified_process",
      firstError: "error_steps",
      id: "id",
    },
    countFrom: 1,
  },
  reasonColumn: "reason",
  otherKeys: ["modified_steps", "idx", "classification"],
  note: "A model wrote and marked PRMBench's errors, and people reviewed them. Unless you say that they are a model's (--labels-by model), they count as people's labels. As in the benchmark, redundant steps are negative.",
  prepare(record, count) {
    const { idx, classification } = record;
    // `idx` repeats across classifications.
    const named = idx && classification ? { id: `${classification}_${idx}`, ...record } : record;
    const errors = asList(record.error_steps) ?? [];
    const last = list(record.modified_process, "modified_process").length;
    const within = errors.filter((number) => !(Number.isInteger(Number(number)) && Number(number) > last));
    if (within.length === errors.length) return named;
    count("named a wrong step past the last one. That number was left out.");
    return within.length > 0 ? { ...named, error_steps: within } : omit(named, ["error_steps"]);
  },
});
