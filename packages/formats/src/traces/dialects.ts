/** The second stage: turns messages in any framework's dialect into steps. */
import type { JsonObject, StepRecord, ToolResult } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import { mapItems, omit, omitUndefined } from "../readers/fields.ts";
import type { Count } from "../readers/reader.ts";
import { joinParagraphs } from "./content.ts";
import { asText, firstText, objectOf, objectsOf, type Value, withoutNulls } from "./loose-json.ts";
import { readMessage } from "./message.ts";
import { callBlock, outputBlocks, reasoningOf, resultBlock, toBlocks } from "./parts.ts";

const ROLES: [RegExp, string][] = [
  [/^(?:system|developer)/, "system"],
  [/^(?:user|human)/, "user"],
  [/^(?:assistant|ai|aimessage(?:chunk)?|model|agent|gpt|chatgpt|bard|bing|bot|chatbot)$/, "assistant"],
  [/^(?:tool|function|observation|ipython)/, "tool"],
];
/** The types of OpenAI's Responses items, other than `message`. */
const ITEM_TYPE = /^reasoning$|_call$|_output$/;

export const isResponsesItem = (item: JsonObject): boolean => !item.role && ITEM_TYPE.test(asText(item.type));

/** Whether a value is a message in some dialect. */
export function isAnyMessage(value: Value): boolean {
  if (!isObject(value)) return false;
  const message = fromLangChain(value);
  const hasBody = ["content", "parts", "tool_calls"].some((key) => key in message);
  return (
    isResponsesItem(value) || typeof message.role === "string" || (hasBody && roleOf(message) !== undefined)
  );
}

export function toSteps(messages: JsonObject[], count: Count, field = "messages"): StepRecord[] {
  const steps: StepRecord[] = [];
  let turnIsOpen = false;
  mapItems(messages, field, (_, index) => {
    const message = messages[index] as JsonObject;
    const isItem = isResponsesItem(message);
    for (const step of isItem ? readItem(message, count) : [toStep(message, count)]) {
      const last = steps.at(-1);
      // In Responses, one turn is its reasoning, its message and its calls.
      const continues = last?.role === "assistant" && step.role === "assistant" && (isItem || turnIsOpen);
      if (continues && !(last.text && (step.text || step.thinking))) mergeTurn(last, step);
      else steps.push(step);
    }
    turnIsOpen = isItem;
  });
  return steps;
}

export function toStep(given: JsonObject, count: Count): StepRecord {
  const message = withoutNulls(fromLangChain(given));
  const role = roleOf(message);
  if (!role) return unknownStep(firstText(message.role, message.type) ?? "message", given, count);
  const body = message.content ?? message.parts;
  const holdsResults = objectsOf(body).some(
    (part) =>
      /^tool.(?:call_response|result)$/.test(asText(part.type)) ||
      part.toolResult ||
      part.function_response ||
      part.functionResponse,
  );
  const step = readMessage({
    ...omit(message, ["parts", "type", "thinking_blocks"]),
    role,
    content:
      role === "tool" && !holdsResults && !message.parts ? outputBlocks(body, count) : toBlocks(body, count),
    tool_calls: objectsOf(message.tool_calls).map((call) =>
      // Inspect has the name itself in `function`.
      typeof call.function === "string" ? { ...omit(call, ["function", "view"]), name: call.function } : call,
    ),
    tool_call_id: null,
  });
  if (step.extra) step.extra = omit(step.extra, ["tool_call_id"]);
  if (step.extra && Object.keys(step.extra).length === 0) delete step.extra;
  const thinking = step.thinking ?? joinParagraphs(objectsOf(message.thinking_blocks).map(reasoningOf));
  if (thinking) step.thinking = thinking;
  // LangChain repeats Anthropic's `tool_use` blocks in `tool_calls`.
  if (step.toolCalls)
    step.toolCalls = step.toolCalls.filter(
      (call, index, all) =>
        !call.id || !Array.isArray(body) || all.findIndex(({ id }) => id === call.id) === index,
    );
  const [result] = step.toolResults ?? [];
  const callId = firstText(
    message.tool_call_id,
    Array.isArray(message.tool_call_ids) ? message.tool_call_ids[0] : null,
  );
  if (result && callId) result.callId ??= callId;
  if (result && (message.error || message.status === "error")) {
    result.isError = true;
    const reason = firstText(objectOf(message.error).message, message.error) ?? "";
    if (!result.text.includes(reason)) result.text = joinParagraphs([result.text, reason]);
  }
  return step;
}

/** Adds a further piece of the same reply to a turn. */
export function mergeTurn(turn: StepRecord, piece: StepRecord): void {
  turn.text = joinParagraphs([turn.text, piece.text]);
  if (piece.thinking) turn.thinking = joinParagraphs([turn.thinking ?? "", piece.thinking]);
  if (piece.toolCalls) turn.toolCalls = [...(turn.toolCalls ?? []), ...piece.toolCalls];
  if (piece.toolResults) turn.toolResults = [...(turn.toolResults ?? []), ...piece.toolResults];
  if (piece.images) turn.images = [...(turn.images ?? []), ...piece.images];
  if (piece.extra) turn.extra = { ...piece.extra, ...turn.extra };
}

export function resultStep(result: ToolResult): StepRecord {
  return { role: "tool", text: "", toolResults: [omitUndefined(result)] };
}

/** Program output that the file has in a user's turn. */
export function asResult({ text, images, ...step }: StepRecord): StepRecord {
  return { ...step, ...resultStep({ text, images }) };
}

export function unknownStep(kind: string, value: JsonObject, count: Count): StepRecord {
  count(`had an entry of the unknown kind "${kind.slice(0, 40)}". It is shown as context.`);
  return { role: "system", text: `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`` };
}

function roleOf({ role, type }: JsonObject): string | undefined {
  const name = asText(role ?? type)
    .trim()
    .toLowerCase();
  return ROLES.find(([pattern]) => pattern.test(name))?.[1];
}

/** LangChain has a message's fields under `kwargs` or `data`, and the provider's own in `additional_kwargs`. */
function fromLangChain(given: JsonObject): JsonObject {
  const className = Array.isArray(given.id) ? given.id.at(-1) : undefined;
  const inner = isObject(given.kwargs)
    ? given.kwargs
    : "content" in objectOf(given.data)
      ? objectOf(given.data)
      : null;
  const message: JsonObject = inner ? { type: className ?? given.type ?? null, ...inner } : given;
  if (!isObject(message.additional_kwargs)) return message;
  const { tool_calls: providers = null, ...others } = message.additional_kwargs;
  const calls = [...objectsOf(message.tool_calls), ...objectsOf(message.invalid_tool_calls)];
  const own = omit(message, ["additional_kwargs", "invalid_tool_calls"]);
  return { ...others, ...own, tool_calls: calls.length > 0 ? calls : providers };
}

function readItem(item: JsonObject, count: Count): StepRecord[] {
  const type = asText(item.type);
  const id = item.call_id ?? item.callId ?? item.id;
  const body = omit(item, ["type", "id", "call_id", "status"]);
  if (type === "reasoning") {
    const thinking = reasoningOf(item);
    return thinking ? [{ role: "assistant", text: "", thinking }] : [];
  }
  const result = (output: Value): StepRecord => {
    const isScreenshot = isObject(output) && output.type === "computer_screenshot";
    const content = isScreenshot ? [{ ...output, type: "input_image" }] : output;
    return readMessage({ role: "tool", content: [resultBlock(id, content, count)] });
  };
  if (type.endsWith("_output")) return [result(item.output ?? body)];
  const input = item.arguments ?? item.input ?? item.action ?? omit(body, ["output", "outputs", "results"]);
  const call = readMessage({
    role: "assistant",
    content: [callBlock(id, item.name ?? type.replace(/_call$/, ""), input)],
  });
  // A tool that OpenAI runs itself has its result in the call.
  const output = item.output ?? item.outputs ?? item.results ?? item.error;
  return output ? [call, result(output)] : [call];
}
