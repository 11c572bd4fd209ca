import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { toSteps } from "../../traces/dialects.ts";
import { splitRows } from "../../traces/find-traces.ts";
import { asText, firstText, objectOf, objectsOf, type Value, withoutNulls } from "../../traces/loose-json.ts";
import { FieldError, omit } from "../fields.ts";

const GRADES: Record<string, number> = { C: 1, P: 0.5, I: 0, N: 0 };
/** These are read, or repeat the messages. */
const READ = [
  "input",
  "target",
  "messages",
  "output",
  "events",
  "events_data",
  "attachments",
  "message_pool",
  "call_pool",
  "timelines",
  "id",
];

export const inspect = defineTraceFormat({
  name: "inspect",
  title: "Inspect",
  keys: ["scores"],
  matches: (record) => isObject(record.eval) && (Array.isArray(record.samples) || "plan" in record),
  findTraces: (file) =>
    splitRows(file, (log) => {
      const { task, model } = objectOf(log.eval);
      const samples = objectsOf(log.samples).map((sample) => ({
        ...withoutNulls({ task, model }),
        ...sample,
      }));
      return samples.length > 0 ? samples : [{}];
    }),
  read(sample, count) {
    if (!sample.messages)
      throw new FieldError(null, "has no message content: the log was written without its samples");
    const resolve = (value: Value): Json => withAttachments(value ?? null, objectOf(sample.attachments));
    const messages = objectsOf(resolve(sample.messages));
    const input = resolve(sample.input);
    const given = typeof input === "string" ? [] : toSteps(objectsOf(input), count, "input");
    // Replies that came with the input are worked examples, and not the model's.
    const steps = toSteps(messages, count).map((step) =>
      step.role === "assistant" && step.extra?.source === "input"
        ? { ...step, role: "system" as const }
        : step,
    );
    const scores = Object.values(objectOf(sample.scores ?? { score: sample.score ?? null }));
    if (scores.length > 1)
      count('had several scorers. The first gave the outcome, and all are kept as "scores".');
    const { value } = objectOf(scores[0]);
    const targets = Array.isArray(sample.target) ? sample.target.map(asText) : [asText(sample.target)];
    return {
      steps,
      task: typeof input === "string" ? input : given.findLast((step) => step.role === "user")?.text,
      name: sample.id,
      expectedAnswer: firstText(targets.join(" or ")),
      reward: typeof value === "string" && Object.hasOwn(GRADES, value) ? GRADES[value] : value,
      tools: resolve(
        objectsOf(sample.events).flatMap((event) => (event.event === "model" ? objectsOf(event.tools) : [])),
      ),
      rest: { ...omit(sample, READ), sample: sample.id },
    };
  },
});

function withAttachments(value: Json, attachments: JsonObject): Json {
  if (typeof value === "string")
    return firstText(attachments[/^attachment:\/\/(.+)/.exec(value)?.[1] ?? ""]) ?? value;
  if (Array.isArray(value)) return value.map((item) => withAttachments(item, attachments));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withAttachments(item, attachments)]),
  );
}
