import { type Step, type ToolCall, takesRating } from "@stepmark/core";
import { readableJson } from "./readable-json.ts";
import { TURN_TYPES, turnTypeOf } from "./turn-types.ts";

/** A step in one line. */
export function summaryOf(step: Step): string {
  const calls = step.toolCalls?.map(summaryOfCall);
  const speaker = takesRating(step) ? "" : `${TURN_TYPES[turnTypeOf(step)]}: `;
  const text = (step.text || step.thinking || "").slice(0, 200).replace(/^#+\s|^-{3,}$|\*\*/gm, "");
  return (calls?.join(", ") || speaker + text).slice(0, 140);
}

/** The start of the first argument, and the name of any file, tell a run of calls to one tool apart. */
function summaryOfCall(call: ToolCall): string {
  const outline = readableJson(call.arguments);
  const first = /^(?:\S+:\s)?\s*(.*)/.exec(outline)?.[1] ?? "";
  const file = /^(?:file_?)?path: (?:.*\/)?(.+)/im.exec(outline)?.[1] ?? "";
  return [call.name, first, first.includes(file) ? "" : file].join(" ").trim();
}
