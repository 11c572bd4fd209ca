import type { JsonObject, StepRecord } from "@stepmark/core";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { resultStep } from "../../traces/dialects.ts";
import { asText, firstText, objectsOf } from "../../traces/loose-json.ts";
import { isBlank, omit, optionalFlag, optionalInteger } from "../fields.ts";

const KEYS = ["question", "ground_truth", "history", "is_correct", "is_corrected"];
const TERMINAL = "Computer_terminal";

export const whoAndWhen = defineTraceFormat({
  name: "who-and-when",
  title: "Who&When",
  keys: [...KEYS, "mistake_step", "mistake_agent", "mistake_reason", "unplaced_label"],
  matches: (record) => "history" in record && ("mistake_step" in record || "mistake_agent" in record),
  protocol: "first-error",
  defaults: { fields: { firstError: "mistake_step" }, countFrom: 0, blankMeans: "unlabelled" },
  reasonColumn: "mistake_reason",
  prepare(record, count) {
    if (isBlank(record.mistake_step)) return record;
    const blamed = objectsOf(record.history)[optionalInteger(record.mistake_step, "mistake_step") ?? -1];
    if (blamed && readEntry(blamed).role === "assistant") return record;
    count(
      'blamed an entry that is no agent\'s turn, and came in without labels. The label is kept as "unplaced_label".',
    );
    return { ...record, mistake_step: null, unplaced_label: record.mistake_step ?? null };
  },
  read: (record) => ({
    // Each entry is one step, since the label counts them all.
    steps: objectsOf(record.history).map(readEntry),
    task: firstText(record.question),
    expectedAnswer: firstText(record.ground_truth, record.groundtruth),
    reward: optionalFlag(record.is_correct ?? record.is_corrected, "is_correct") ?? false,
    namesSpeakers: true,
    rest: { ...omit(record, KEYS), reward: null },
  }),
});

/** Generated runs have the speaker in `name`. Hand-crafted ones have it in `role`, as in "Orchestrator (thought)". */
function readEntry(entry: JsonObject): StepRecord {
  const speaker = firstText(entry.name, entry.role) ?? "";
  const text = asText(entry.content);
  if (speaker === "human") return { role: "user", text };
  if (speaker === TERMINAL)
    return resultStep({ name: TERMINAL, text, isError: /^exitcode: [^0]/.test(text) || undefined });
  const agent = speaker.replace(/ \(.*\)$/, "");
  return { role: "assistant", agent, text, ...(agent !== speaker && { extra: { speaker } }) };
}
