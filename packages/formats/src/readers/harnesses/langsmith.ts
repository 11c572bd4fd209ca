import type { JsonObject } from "@stepmark/core";
import type { Part } from "../../traces/find-traces.ts";
import { asText, firstText, objectOf, objectsOf, type Value, withoutNulls } from "../../traces/loose-json.ts";
import { defineSpanFormat } from "../../traces/spans/define-span-format.ts";
import { readTime, type Span } from "../../traces/spans/span.ts";
import { omit } from "../fields.ts";

const isRun = (row: JsonObject): boolean =>
  "dotted_order" in row || ("run_type" in row && ("inputs" in row || "trace_id" in row));

export const langSmith = defineSpanFormat({
  name: "langsmith",
  title: "LangSmith",
  matches: isRun,
  partsOf: (row) =>
    isRun(row)
      ? withChildren(row).map((run): Part => [firstText(row.trace_id, rootIdOf(row)) ?? "", run])
      : [],
  toSpans: (parts) => merged(parts).map(toSpan),
  describe(parts) {
    const root = merged(parts).find((run) => !run.parent_run_id) ?? {};
    const { name, tags, error, feedback_stats } = root;
    return {
      trace_id: root.trace_id ?? root.id,
      name,
      tags,
      error,
      feedback_stats,
      metadata: objectOf(root.extra).metadata,
    };
  },
});

/** `dotted_order` has a start time and an id for each run from the root down. */
function rootIdOf(run: JsonObject): Value {
  return /Z([^.]+)/.exec(asText(run.dotted_order))?.[1] ?? (run.child_runs ? run.id : undefined);
}

function withChildren(run: JsonObject): JsonObject[] {
  const children = objectsOf(run.child_runs).flatMap((child) =>
    withChildren({ parent_run_id: run.id ?? null, ...withoutNulls(child) }),
  );
  return [omit(run, ["child_runs"]), ...children];
}

/** The SDK sends a run twice: with its inputs, and then with its outputs. */
function merged(parts: JsonObject[]): JsonObject[] {
  const runs = new Map<Value, JsonObject>();
  for (const part of parts) {
    const id = part.id ?? part.run_id ?? part;
    runs.set(id, { ...runs.get(id), ...withoutNulls(part) });
  }
  return [...runs.values()].sort((a, b) =>
    asText(a.dotted_order).localeCompare(asText(b.dotted_order), "en"),
  );
}

function toSpan(run: JsonObject): Span {
  const extra = objectOf(run.extra);
  const metadata = objectOf(extra.metadata);
  const [, ...time] =
    /(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d*)Z[^.]*$/.exec(asText(run.dotted_order)) ?? [];
  const ordered =
    time.length > 0 ? `${time.slice(0, 3).join("-")}T${time.slice(3, 6).join(":")}.${time[6]}0` : undefined;
  return {
    id: firstText(run.id, run.run_id),
    parentId: firstText(run.parent_run_id),
    start: readTime(ordered ?? run.start_time),
    end: readTime(run.end_time),
    kind: run.run_type === "llm" ? "model" : run.run_type === "tool" ? "tool" : "other",
    name: asText(run.name),
    agent: firstText(metadata.lc_agent_name, metadata.agent_name),
    input: run.inputs,
    output: run.outputs,
    error: firstText(run.error),
    tools: objectOf(extra.invocation_params).tools,
  };
}
