import { type Step, takesRating } from "@stepmark/core";
import { readableJson } from "./readable-json.ts";
import { TURN_TYPES, turnTypeOf } from "./turn-types.ts";

/** A step in one line. */
export function summaryOf(step: Step): string {
  // The first argument tells a run of calls to one tool apart.
  const calls = step.toolCalls?.map(
    (call) => `${call.name} ${readableJson(call.arguments).split("\n", 1)[0]?.replace(/^\S+:/, "")}`,
  );
  const speaker = takesRating(step) ? "" : `${TURN_TYPES[turnTypeOf(step)]}: `;
  const text = (step.text || step.thinking || "").slice(0, 200).replace(/^#+ |\*\*/gm, "");
  return (calls?.join(", ") || speaker + text).slice(0, 140);
}
