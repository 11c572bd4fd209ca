import type { JsonObject } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { isResponsesItem, toSteps, unknownStep } from "../../traces/dialects.ts";
import { gatherRows } from "../../traces/find-traces.ts";
import { asText, firstText, objectOf, objectsOf } from "../../traces/loose-json.ts";
import { reasoningOf } from "../../traces/parts.ts";
import { omit } from "../fields.ts";
import { execItems, isExecEvent } from "./codex-exec.ts";

const LINE_TYPES = ["session_meta", "turn_context", "response_item", "event_msg", "compacted"];
/** What the program writes in the user's name. */
const NOTICE =
  /^\s*(?:<(?:environment_context|user_instructions|turn_aborted|skill|user_shell_command|subagent_notification)>|# AGENTS\.md instructions)/;
/** The events that repeat an item, each as that item. */
const EVENTS = new Map<string, (text: string) => JsonObject>([
  ["user_message", (content) => ({ role: "user", content })],
  ["agent_message", (content) => ({ role: "assistant", content })],
  ["agent_reasoning", (text) => ({ type: "reasoning", text })],
]);

export const codex = defineTraceFormat({
  name: "codex",
  title: "Codex",
  matches: (line) =>
    (LINE_TYPES.includes(asText(line.type)) && isObject(line.payload)) ||
    line.record_type === "state" ||
    isExecEvent(line),
  findTraces: (file) =>
    gatherRows(
      file,
      (line) => [["", line]],
      (lines) => ({ lines }),
    ),
  read(value, count) {
    const lines = objectsOf(value.lines);
    const payloadOf = (type: string): JsonObject =>
      objectOf(lines.find((line) => line.type === type)?.payload);
    const recorded = lines
      .flatMap<JsonObject>((line) => itemOf(line) ?? [])
      .map(wordsOf)
      .join("\n");
    const items = lines.flatMap<JsonObject>((line) => {
      if (isExecEvent(line)) return execItems(line);
      const { type, text, message } = objectOf(line.payload);
      const words = firstText(text, message)?.trim();
      if (line.type === "compacted" && words) return { role: "system", content: words };
      const asItem = line.type === "event_msg" ? EVENTS.get(asText(type)) : undefined;
      if (asItem && words && !recorded.includes(words)) return asItem(words);
      const item = itemOf(line);
      if (!item || item.type === "ghost_snapshot") return [];
      if (item.role === "user" && NOTICE.test(wordsOf(item))) return { ...item, role: "system" };
      if (item.role || isResponsesItem(item)) return item;
      return { role: "system", content: unknownStep(asText(item.type), item, count).text };
    });
    const session = payloadOf("session_meta");
    const id = session.id ?? lines.find((line) => line.thread_id)?.thread_id;
    return {
      steps: toSteps(items, count, "items"),
      name: id,
      rest: { ...omit(session, ["id"]), session_id: id, model: payloadOf("turn_context").model },
    };
  },
});

/** The first versions wrote the items bare. */
function itemOf(line: JsonObject): JsonObject | undefined {
  if (line.type === "response_item") return objectOf(line.payload);
  return line.type === "message" || isResponsesItem(line) ? line : undefined;
}

function wordsOf(item: JsonObject): string {
  return item.type === "reasoning"
    ? `${reasoningOf(item)}\n${reasoningOf({ summary: item.summary ?? null })}`
    : reasoningOf(item);
}
