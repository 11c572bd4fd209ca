import type { JsonObject } from "@stepmark/core";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { isResponsesItem, toSteps } from "../../traces/dialects.ts";
import { firstText, objectOf, objectsOf } from "../../traces/loose-json.ts";
import { omit } from "../fields.ts";

const READ = ["input", "output", "instructions", "tools", "messages", "body"];

/** The request and the response may be wrapped, as by NeMo Gym or the Batch API, or be one record. */
function exchangeOf(record: JsonObject): { request: JsonObject; response: JsonObject } {
  const [request = {}, response = {}] = [record.responses_create_params ?? record.request, record.response]
    .map((wrapped) => (typeof wrapped === "object" && wrapped ? objectOf(wrapped) : record))
    .map((part) => objectOf(part.body ?? part));
  return { request, response };
}

export const openAiResponses = defineTraceFormat({
  name: "openai-responses",
  title: "OpenAI Responses",
  matches(record) {
    const { output } = exchangeOf(record).response;
    return (
      "responses_create_params" in record ||
      (Array.isArray(output) &&
        objectsOf(output).some((item) => item.type === "message" || isResponsesItem(item))) ||
      (Array.isArray(record.messages) && objectsOf(record.messages).some(isResponsesItem))
    );
  },
  read(record, count) {
    const { request, response } = exchangeOf(record);
    const instructions = firstText(request.instructions, response.instructions);
    const input = request.input ?? record.input ?? record.messages;
    const items = [
      ...(instructions ? [{ role: "system", content: instructions }] : []),
      ...(typeof input === "string" ? [{ role: "user", content: input }] : objectsOf(input)),
      ...objectsOf(response.output),
    ];
    const others = Object.entries(omit(record, READ)).map(([key, value]) => [
      key,
      ["responses_create_params", "request", "response"].includes(key) ? omit(objectOf(value), READ) : value,
    ]);
    return {
      steps: toSteps(items, count, "items"),
      name: response.id,
      expectedAnswer: firstText(record.expected_answer),
      reward: record.reward,
      tools: [...objectsOf(request.tools), ...objectsOf(response.tools)],
      rest: { model: response.model, ...Object.fromEntries(others) },
    };
  },
});
