import type { JsonObject } from "@stepmark/core";
import { firstText, objectOf, type Value, withoutNulls } from "../../traces/loose-json.ts";
import { attribute, attributeList } from "../../traces/spans/attributes.ts";
import type { SpanContent } from "../../traces/spans/span.ts";

export function readOpenInference(kind: string, name: string, attributes: JsonObject): SpanContent {
  const at = (path: string): Value => attribute(attributes, path);
  const raw = { name, input: at("input.value"), output: at("output.value") };
  if (kind === "TOOL") {
    const tool = firstText(at("tool.name")) ?? name;
    const tools = withoutNulls({
      name: tool,
      description: at("tool.description"),
      parameters: at("tool.parameters"),
    });
    return {
      ...raw,
      kind: "tool",
      name: tool,
      callId: firstText(at("tool.id"), at("tool_call.id")),
      tools: tools.description ? tools : undefined,
    };
  }
  if (kind !== "LLM")
    return {
      ...raw,
      kind: "other",
      agent:
        kind === "AGENT"
          ? firstText(at("agent.name"), at("graph.node.id"), name.replace(/\.run$/, ""))
          : undefined,
    };
  const messages = (path: string): JsonObject[] | undefined => {
    const listed = attributeList(attributes, path).map((item) =>
      toMessage(objectOf(attribute(item, "message"))),
    );
    return listed.length > 0 ? listed : undefined;
  };
  return {
    kind: "model",
    name,
    input: messages("llm.input_messages") ?? raw.input,
    output:
      messages("llm.output_messages")?.map((message) => ({ role: "assistant", ...message })) ?? raw.output,
    tools: attributeList(attributes, "llm.tools").map((item) =>
      objectOf(attribute(item, "tool.json_schema")),
    ),
  };
}

function toMessage(message: JsonObject): JsonObject {
  const parts = attributeList(message, "contents").map((item): JsonObject => {
    const part = objectOf(attribute(item, "message_content"));
    const url = firstText(attribute(part, "image.image.url"), attribute(part, "image.url"));
    return url ? { type: "image", url } : { type: "text", ...part };
  });
  const calls = attributeList(message, "tool_calls").map((item) => {
    const at = (path: string): Value => attribute(item, `tool_call.${path}`);
    return withoutNulls({
      id: at("id"),
      name: at("function.name") ?? "tool",
      arguments: at("function.arguments"),
    });
  });
  const {
    role,
    name,
    tool_call_id,
    content,
    function_call_name: older,
    function_call_arguments_json: input,
  } = message;
  if (older) calls.push(withoutNulls({ name: older, arguments: input }));
  return withoutNulls({
    role,
    name,
    tool_call_id,
    content: parts.length > 0 ? parts : content,
    tool_calls: calls,
  });
}
