import type { JsonObject } from "@stepmark/core";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { toSteps } from "../../traces/dialects.ts";
import { splitRows } from "../../traces/find-traces.ts";
import { firstText, objectOf, objectsOf, withoutNulls } from "../../traces/loose-json.ts";
import { omit } from "../fields.ts";

const LEAVING = /###(?:STOP|TRANSFER|OUT-OF-SCOPE)###/g;

export const tau2 = defineTraceFormat({
  name: "tau2",
  title: "tau2-bench",
  keys: ["reward_info", "task"],
  matches: (record) =>
    (Array.isArray(record.simulations) && "tasks" in record) ||
    ("task_id" in record && "reward_info" in record && "messages" in record),
  findTraces: (file) =>
    splitRows(file, (results) => {
      if (!results.simulations) return [results];
      const info = objectOf(results.info);
      const { policy, domain_name: domain, tool_defs: tools } = objectOf(info.environment_info);
      return objectsOf(results.simulations).map((run) => {
        const task = objectsOf(results.tasks).find(({ id }) => id === run.task_id);
        return {
          ...withoutNulls({ policy, domain, tools, task, model: objectOf(info.agent_info).llm }),
          ...withoutNulls(run),
        };
      });
    }),
  read(run, count) {
    const policy = firstText(run.policy);
    const messages = objectsOf(run.messages).flatMap<JsonObject>((message) =>
      message.tool_messages ? objectsOf(message.tool_messages) : message,
    );
    const steps = toSteps(
      [...(policy ? [{ role: "system", content: policy }] : []), ...messages.map(toMessage)],
      count,
    );
    for (const step of steps) if (step.role === "user") step.text = step.text.replace(LEAVING, "").trim();
    return {
      steps: steps.filter((step) => step.role !== "user" || step.text || step.toolCalls),
      name: run.task_id,
      reward: objectOf(run.reward_info).reward,
      tools: Array.isArray(run.tools) ? run.tools : Object.values(objectOf(run.tools)),
      rest: omit(run, ["messages", "policy", "tools"]),
    };
  },
});

/** `raw_data` is the provider's response, which repeats the message and alone has its thinking. */
function toMessage({ raw_data: raw, ...message }: JsonObject): JsonObject {
  if (message.role === "tool") return { ...omit(message, ["id"]), tool_call_id: message.id ?? null };
  const reply = objectOf(objectOf(raw).message ?? objectsOf(objectOf(raw).choices)[0]?.message);
  // The simulated user's thinking would give its hidden scenario away.
  return message.role === "assistant"
    ? { reasoning_content: reply.reasoning_content ?? null, ...message }
    : message;
}
