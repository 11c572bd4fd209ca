import type { ToolDefinition } from "@stepmark/core";
import { omitUndefined } from "../readers/fields.ts";
import { asText, firstText, objectOf, objectsOf, type Value } from "./loose-json.ts";

/** A list of tools in OpenAI's, Anthropic's or MCP's shape. Of two with one name, the first is kept. */
export function readTools(list: Value): ToolDefinition[] {
  const tools = new Map<string, ToolDefinition>();
  for (const item of objectsOf(list)) {
    const tool = { ...item, ...objectOf(item.function) };
    const name = firstText(tool.name, tool.title, tool.type);
    const parameters = asText(tool.parameters ?? tool.input_schema ?? tool.inputSchema) || undefined;
    if (name && !tools.has(name))
      tools.set(name, omitUndefined({ name, description: firstText(tool.description), parameters }));
  }
  return [...tools.values()];
}
