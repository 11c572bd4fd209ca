import type { JsonObject } from "@stepmark/core";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { toSteps } from "../../traces/dialects.ts";
import { asText, decoded, firstText, objectOf, objectsOf } from "../../traces/loose-json.ts";
import { omit } from "../fields.ts";

const THINKING = /^\s*<think>(.*?)<\/think>/s;

export const shareGpt = defineTraceFormat({
  name: "sharegpt",
  title: "ShareGPT",
  keys: ["conversations", "system", "tools"],
  matches: (record) => objectsOf(record.conversations).some((turn) => "from" in turn && "value" in turn),
  read(record, count) {
    const system = firstText(record.system);
    const messages = objectsOf(record.conversations).map(toMessage);
    return {
      steps: toSteps(
        [...(system ? [{ role: "system", content: system }] : []), ...messages],
        count,
        "conversations",
      ),
      name: record.id,
      reward: record.reward ?? record.is_correct,
      tools: record.tools,
      rest: omit(record, ["conversations", "system", "tools", "is_correct"]),
    };
  },
});

function toMessage({ from = null, value = null, ...others }: JsonObject): JsonObject {
  if (from !== "function_call") return { ...others, role: from, content: value };
  const [thinking = "", reasoning = null] = THINKING.exec(asText(value)) ?? [];
  const parsed = decoded(
    asText(value)
      .slice(thinking.length)
      .replace(/<\/?tool_call>/g, ""),
  );
  const calls = Array.isArray(parsed) ? objectsOf(parsed) : [objectOf(parsed)];
  // A call that the model garbled is still its turn.
  if (calls.length === 0 || !calls.every((call) => firstText(call.name)))
    return { ...others, role: "assistant", content: value };
  return { ...others, role: "assistant", reasoning, tool_calls: calls };
}
