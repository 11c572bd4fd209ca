import type { JsonObject, StepRecord } from "@stepmark/core";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { asResult, resultStep, toSteps } from "../../traces/dialects.ts";
import { asText, firstText, objectOf, objectsOf } from "../../traces/loose-json.ts";
import { omit } from "../fields.ts";

const OUTPUT = /^\s*(?:<exception>.*?<\/exception>\s*)?<returncode>(-?\d+)/s;
const COMMAND =
  /^```(?:mswea_bash_command|bash)[ \t]*\r?\n(.*?)\r?\n```|<mswea_bash_command>(.*?)<\/mswea_bash_command>/gms;

const textOf = ({ content }: JsonObject): string => firstText(content, objectsOf(content)[0]?.text) ?? "";

export const miniSweAgent = defineTraceFormat({
  name: "mini-swe-agent",
  title: "mini-swe-agent",
  matches: (record) =>
    Array.isArray(record.messages) &&
    (asText(record.trajectory_format).startsWith("mini-swe-agent") ||
      objectsOf(record.messages).some((message) => message.role === "exit" || OUTPUT.test(textOf(message)))),
  read(value, count) {
    const messages = objectsOf(value.messages);
    const exit = messages.find((message) => message.role === "exit");
    const turns = messages
      .filter((message) => message !== exit)
      // With the Responses API, a reply is the whole response.
      .flatMap<JsonObject>((message) =>
        message.object === "response" ? objectsOf(message.output) : omit(message, ["extra"]),
      );
    const steps = toSteps(turns, count);
    for (const [index, step] of steps.entries()) {
      const before = steps[index - 1];
      // After a reply, a user's turn is the harness's, unless a person broke in.
      if (
        step.role === "user" &&
        before?.role === "assistant" &&
        !/^(?:Interrupted by user|The user added)/.test(step.text)
      )
        steps[index] = asResult(step);
      if (step.role === "assistant" && !step.toolCalls) liftCommand(step);
      for (const result of steps[index]?.toolResults ?? [])
        if (Number(OUTPUT.exec(result.text)?.[1] ?? 0) !== 0) result.isError = true;
    }
    if (exit && textOf(exit))
      steps.push(
        steps.at(-1)?.toolCalls ? resultStep({ text: textOf(exit) }) : { role: "system", text: textOf(exit) },
      );
    const { submission, exit_status, resolved, ...info } = {
      ...objectOf(exit?.extra),
      ...objectOf(value.info),
    };
    return {
      steps,
      patch: submission,
      reward: resolved,
      rest: { ...omit(value, ["messages"]), exit_status, info: Object.keys(info).length > 0 ? info : null },
    };
  },
});

/** In text mode the command is a block of the reply. The harness runs it only if there is exactly one. */
function liftCommand(step: StepRecord): void {
  const [block, another] = step.text.matchAll(COMMAND);
  if (!block || another) return;
  step.toolCalls = [{ name: "bash", arguments: JSON.stringify({ command: block[1] ?? block[2] }) }];
  step.text = step.text.replace(block[0], "").trim();
}
