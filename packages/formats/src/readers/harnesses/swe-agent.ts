import type { JsonObject, StepRecord } from "@stepmark/core";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { asResult, resultStep, toStep, toSteps } from "../../traces/dialects.ts";
import { asText, firstText, objectOf, objectsOf } from "../../traces/loose-json.ts";
import { omit, omitUndefined } from "../fields.ts";
import type { Count } from "../reader.ts";

export const sweAgent = defineTraceFormat({
  name: "swe-agent",
  title: "SWE-agent",
  matches: (record) =>
    Array.isArray(record.trajectory) &&
    "info" in record &&
    ("history" in record ||
      objectsOf(record.trajectory).some((turn) => "action" in turn && "observation" in turn)),
  read(value, count) {
    const turns = objectsOf(value.trajectory);
    const all = objectsOf(value.history ?? turns[0]?.query ?? turns[0]?.messages);
    const history = all.filter((message) => !message.is_demo);
    const demonstration = all.filter((message) => message.is_demo);
    const replies = history.filter((message) => message.role === "assistant");
    const opening = replies[0] ? history.slice(0, history.indexOf(replies[0])) : history;
    const steps = toSteps(
      opening.map((message) => omit(message, ["agent", "message_type"])),
      count,
      "history",
    );
    for (const turn of turns) {
      const index = replies.findIndex((reply) => asText(reply.action).trim() === asText(turn.action).trim());
      steps.push(...readTurn(turn, index < 0 ? undefined : replies.splice(0, index + 1).at(-1), count));
    }
    if (turns.length === 0) {
      const later = toSteps(history.slice(opening.length), count, "history");
      steps.push(...later.map((step) => (step.role === "user" ? asResult(step) : step)));
    }
    const { submission, exit_status, resolved, ...info } = objectOf(value.info);
    return {
      steps,
      patch: submission,
      reward: resolved,
      rest: {
        ...omit(value, ["trajectory", "history"]),
        exit_status,
        info,
        demonstration: demonstration.length > 0 ? demonstration : null,
      },
    };
  },
});

/** `reply` is the same turn in `history`, which has its structured calls and its thinking. */
function readTurn(turn: JsonObject, reply: JsonObject | undefined, count: Count): StepRecord[] {
  const message = reply && toStep(reply, count);
  const command = firstText(turn.action)?.trimEnd();
  const written = command ? [{ name: "bash", arguments: JSON.stringify({ command }) }] : undefined;
  const step: StepRecord = omitUndefined({
    role: "assistant",
    agent: firstText(reply?.agent),
    text: (firstText(turn.thought) ?? (command ? "" : asText(turn.response))).trim(),
    thinking: message?.thinking,
    toolCalls: message?.toolCalls ?? written,
  });
  const hasResult = step.toolCalls ? (turn.observation ?? null) !== null : Boolean(turn.observation);
  return hasResult ? [step, resultStep({ text: asText(turn.observation) })] : [step];
}
