import { type JsonObject, plural } from "@stepmark/core";
import type { BadRow, Batches, Row } from "../../containers/container.ts";
import type { Reader } from "../../readers/reader.ts";
import { defineTraceFormat, type Trace } from "../define-format.ts";
import { gatherRows, type Part, type TraceFile } from "../find-traces.ts";
import { objectsOf } from "../loose-json.ts";
import { rebuildConversation } from "./rebuild-conversation.ts";
import type { Span } from "./span.ts";

interface SpanFormat extends Pick<Reader, "name" | "title" | "matches" | "isDecidedByOne"> {
  /** A row's spans, each with its trace's id. */
  partsOf(row: JsonObject): Part[];
  toSpans(parts: JsonObject[]): Span[];
  /** What is kept of the trace as a whole. */
  describe(parts: JsonObject[]): Trace["rest"];
}

export function defineSpanFormat({ partsOf, toSpans, describe, ...reader }: SpanFormat): Reader {
  /** A server's dump has traces of other requests too, such as health checks. */
  async function* findTraces(file: TraceFile): Batches {
    const others: Row[] = [];
    let [found, passedOver] = [0, 0];
    const isKept = (row: Row | BadRow): boolean => {
      if ("cause" in row) return true;
      const isAgents = toSpans(objectsOf(row.value.spans)).some(
        (span) => span.kind !== "other" || span.input,
      );
      if (isAgents) found++;
      else if (passedOver++ === 0) others.push(row);
      return isAgents;
    };
    const rowParts = (row: JsonObject): Part[] | null => (partsOf(row).length > 0 ? partsOf(row) : null);
    for await (const batch of gatherRows(file, rowParts, (spans) => ({ spans }))) yield batch.filter(isKept);
    if (found === 0) yield others;
    else if (passedOver > 0)
      file.note(
        "plumbing",
        `Passed over ${plural(passedOver, "trace")} with no model call, tool call or input.`,
      );
  }
  return defineTraceFormat({
    ...reader,
    keys: ["scores"],
    findTraces,
    read(value, count) {
      const parts = objectsOf(value.spans);
      const rest = describe(parts);
      return { ...rebuildConversation(toSpans(parts), count), name: rest.trace_id, rest };
    },
  });
}
