import { type SolutionRecord, type SplitMode, type StepRecord, takesRating } from "@stepmark/core";
import { omitUndefined, withinStepLimit } from "../readers/fields.ts";
import { type Count, mapRecords, type ReadRow } from "../readers/reader.ts";
import { splitSolution } from "./split-solution.ts";

/** Wraps a reader of traces so that each assistant's message is cut into steps. */
export function withSplitMessages(read: ReadRow, mode: SplitMode, count: Count): ReadRow {
  function split(record: SolutionRecord): SolutionRecord {
    if (record.annotations.length > 0) {
      count("had labels on whole messages, so those were not cut into steps.");
      return record;
    }
    const { asChat: _, ...rest } = record;
    const steps = record.steps?.flatMap((step) => splitMessage(step, mode));
    return steps ? { ...rest, steps: withinStepLimit(steps, "") } : record;
  }
  return (row) => mapRecords(read(row), split);
}

/** Calls, pictures and unknown keys go with the last piece of the reply, which is empty if it only calls a tool. */
function splitMessage(message: StepRecord, mode: SplitMode): StepRecord[] {
  if (!takesRating(message)) return [message];
  const { text, thinking, ...rest } = message;
  const { role, agent, parentCallId, toolCalls, toolResults, images } = rest;
  const pieces = splitSolution(text, mode, thinking);
  const acts = toolCalls || toolResults || images;
  const last = (acts && pieces.at(-1)?.extra?.think ? undefined : pieces.pop()) ?? { text: "" };
  const extra = rest.extra || last.extra ? { ...rest.extra, ...last.extra } : undefined;
  return [
    ...pieces.map((piece) => omitUndefined({ role, agent, parentCallId, ...piece })),
    omitUndefined({ ...rest, text: last.text, extra }),
  ];
}
