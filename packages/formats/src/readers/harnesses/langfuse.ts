import type { JsonObject } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import type { Part } from "../../traces/find-traces.ts";
import { asText, decoded, firstText, objectOf, objectsOf } from "../../traces/loose-json.ts";
import { defineSpanFormat } from "../../traces/spans/define-span-format.ts";
import { readTime, type Span } from "../../traces/spans/span.ts";
import { omit } from "../fields.ts";

const TYPES = /^(?:GENERATION|SPAN|EVENT|AGENT|TOOL|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;

/** Batch exports spell the keys in snake case. */
const traceIdOf = (row: JsonObject): string | undefined => firstText(row.traceId, row.trace_id);
const isObservation = (row: JsonObject): boolean =>
  TYPES.test(asText(row.type)) && ("startTime" in row || "start_time" in row);

/** The trace in a download, or in the API's answer, which may have no observations. */
function traceOf(row: JsonObject): JsonObject | undefined {
  if (isObject(row.trace) && Array.isArray(row.observations ?? row.trace.observations)) return row.trace;
  const isTrace =
    "timestamp" in row && "id" in row && ["observations", "htmlPath", "bookmarked"].some((key) => key in row);
  return isTrace || objectsOf(row.observations).some(isObservation) ? row : undefined;
}

export const langfuse = defineSpanFormat({
  name: "langfuse",
  title: "Langfuse",
  matches: (row) => isObservation(row) || traceOf(row) !== undefined,
  partsOf(row) {
    if (isObservation(row)) return [[traceIdOf(row) ?? "", row]];
    const trace = traceOf(row);
    if (!trace) return [];
    const parts = [
      omit(trace, ["observations"]),
      ...objectsOf(trace.observations),
      ...(trace === row ? [] : objectsOf(row.observations)),
    ];
    return parts.map((part): Part => [firstText(trace.id) ?? traceIdOf(parts[1] ?? {}) ?? "", part]);
  },
  toSpans(parts) {
    const trace = parts.find((part) => !isObservation(part));
    const root: Span = {
      id: "trace",
      parentId: undefined,
      start: 0,
      end: 0,
      kind: "other",
      name: "",
      input: trace?.input,
      output: trace?.output,
    };
    return [root, ...parts.filter(isObservation).map(toSpan)];
  },
  describe(parts) {
    const trace = parts.find((part) => !isObservation(part)) ?? {};
    return { ...omit(trace, ["id", "input", "output"]), trace_id: trace.id ?? traceIdOf(parts[0] ?? {}) };
  },
});

function toSpan(observation: JsonObject): Span {
  const { type, input, output } = observation;
  const name = asText(observation.name);
  // Before there was a type for tools, only the output told that a span was one.
  const isTool = type === "TOOL" || Boolean(objectOf(decoded(output)).tool_call_id);
  return {
    id: firstText(observation.id),
    parentId: firstText(observation.parentObservationId, observation.parent_observation_id) ?? "trace",
    start: readTime(observation.startTime ?? observation.start_time),
    end: readTime(observation.endTime ?? observation.end_time),
    kind: type === "GENERATION" ? "model" : isTool ? "tool" : "other",
    name: isTool ? name.replace(/^(?:execute_tool|running tool:) /, "") : name,
    agent: type === "AGENT" ? name : undefined,
    input,
    output,
    error:
      observation.level === "ERROR"
        ? (firstText(observation.statusMessage, observation.status_message) ?? "It failed.")
        : undefined,
  };
}
