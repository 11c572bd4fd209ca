/** A Claude Code log is a tree, in which each line names its parent. */
import type { JsonObject } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { objectOf, objectsOf, type Value } from "../../traces/loose-json.ts";

export const isTurn = (line: JsonObject): boolean =>
  (line.type === "user" || line.type === "assistant") && isObject(line.message);

const parentOf = (line: JsonObject): Value => line.parentUuid ?? line.logicalParentUuid;

/** Separates each sub-agent's lines from the main ones. A sub-agent's own file has only main lines. */
export function sideChains(lines: JsonObject[]): { main: JsonObject[]; chains: JsonObject[][] } {
  const isSide = (line: JsonObject): boolean => Boolean(line.isSidechain || line.parent_tool_use_id);
  if (lines.filter(isTurn).every(isSide)) return { main: lines, chains: [] };
  const chains = new Map<Value, JsonObject[]>();
  const chainOf = new Map<Value, Value>();
  for (const line of lines.filter(isSide)) {
    const key = line.parent_tool_use_id ?? line.agentId ?? chainOf.get(parentOf(line)) ?? line.uuid;
    chainOf.set(line.uuid, key);
    if (!chains.has(key)) chains.set(key, []);
    chains.get(key)?.push(line);
  }
  return { main: lines.filter((line) => !isSide(line)), chains: [...chains.values()] };
}

/**
 * The lines that a rewind or a retry left behind. Parallel calls branch too, so a branch off the last line's
 * ancestors is abandoned only from a prompt or another reply on.
 */
export function abandonedLines(lines: JsonObject[]): Set<JsonObject> {
  const byId = new Map<Value, JsonObject>(lines.filter((line) => line.uuid).map((line) => [line.uuid, line]));
  const current = new Set<JsonObject>();
  for (let line = lines.findLast(isTurn); line && !current.has(line); line = byId.get(parentOf(line)))
    current.add(line);
  const replies = new Set([...current].map((line) => objectOf(line.message).id));

  const abandoned = new Set<JsonObject>();
  for (const line of lines) {
    const parent = byId.get(parentOf(line));
    if (!parent || current.has(line)) continue;
    const { id, content } = objectOf(line.message);
    const belongs =
      !isTurn(line) ||
      (line.type === "assistant"
        ? replies.has(id)
        : objectsOf(content).some((part) => part.type === "tool_result"));
    if (abandoned.has(parent) || (current.has(parent) && !belongs)) abandoned.add(line);
    else if (current.has(parent)) current.add(line);
  }
  return abandoned;
}
