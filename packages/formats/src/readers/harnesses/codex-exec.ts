/** What `codex exec --json` prints, which is not the session's log. It does not hold the task. */
import type { JsonObject } from "@stepmark/core";
import { asText, objectOf, withoutNulls } from "../../traces/loose-json.ts";
import { omit } from "../fields.ts";

export const isExecEvent = (line: JsonObject): boolean =>
  /^(?:thread\.started|turn\.(?:started|completed|failed)|item\.(?:started|updated|completed))$/.test(
    asText(line.type),
  );

/** An event as Responses items. Each item is told as it starts and changes too, so only its end is read. */
export function execItems(line: JsonObject): JsonObject[] {
  if (line.type === "turn.failed") return [{ role: "system", content: objectOf(line.error).message ?? null }];
  if (line.type !== "item.completed") return [];
  const { id = null, type, text = null, aggregated_output, result, error, ...rest } = objectOf(line.item);
  if (type === "reasoning") return [{ type, text }];
  if (type === "agent_message") return [{ role: "assistant", content: text }];
  if (type === "error") return [{ role: "system", content: rest.message ?? null }];
  const input = rest.arguments ?? omit(rest, ["status", "exit_code"]);
  return [
    withoutNulls({ type: "function_call", call_id: id, name: rest.tool ?? type, arguments: input }),
    withoutNulls({
      role: "tool",
      tool_call_id: id,
      content: aggregated_output ?? objectOf(result).content ?? result ?? rest.status,
      error: error ?? (rest.status === "failed" || null),
    }),
  ];
}
