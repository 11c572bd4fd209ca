/** OpenTelemetry spans. One trace may have both conventions, so the two formats differ only in name. */
import { Buffer } from "node:buffer";
import type { JsonObject } from "@stepmark/core";
import type { Part } from "../../traces/find-traces.ts";
import { asText, firstText, objectOf, objectsOf, type Value } from "../../traces/loose-json.ts";
import { attribute, readAttributes } from "../../traces/spans/attributes.ts";
import { defineSpanFormat } from "../../traces/spans/define-span-format.ts";
import { readTime, type Span } from "../../traces/spans/span.ts";
import { omit } from "../fields.ts";
import { readOpenInference } from "./openinference.ts";
import { readGenAi } from "./otel-genai.ts";

/** The lists that spans are nested in: OTLP's, Tempo's and TRAIL's. */
const LISTS = [
  "resourceSpans",
  "resource_spans",
  "batches",
  "scopeSpans",
  "scope_spans",
  "instrumentationLibrarySpans",
  "spans",
  "child_spans",
];

/** A table of answers may have a span's id too, but none of these. */
const SPAN_KEYS = [
  "attributes",
  "span_attributes",
  "span_kind",
  "startTimeUnixNano",
  "start_time_unix_nano",
  "parent_span_id",
];

const shared = {
  partsOf: (row: JsonObject): Part[] => spansIn(row).map((span) => [traceIdOf(span) ?? "", span]),
  toSpans: (spans: JsonObject[]): Span[] => spans.map(toSpan),
  describe: ([first = {}]: JsonObject[]) => ({ trace_id: traceIdOf(first) }),
};

export const openInference = defineSpanFormat({
  name: "openinference",
  title: "OpenInference (Phoenix)",
  matches: (row) => spansIn(row).some((span) => openInferenceKind(span, attributesOf(span))),
  isDecidedByOne: true,
  ...shared,
});

export const otelGenAi = defineSpanFormat({
  name: "otel-genai",
  title: "OpenTelemetry GenAI",
  matches: (row) => spansIn(row).length > 0,
  ...shared,
});

function spansIn(row: JsonObject, traceId?: Value): JsonObject[] {
  const inherited = row.trace_id ?? traceId;
  const inner = LISTS.flatMap((key) => (Array.isArray(row[key]) ? objectsOf(row[key]) : [])).flatMap((each) =>
    spansIn(each, inherited),
  );
  const isSpan = spanIdOf(row) && SPAN_KEYS.some((key) => key in row);
  return isSpan ? [{ trace_id: inherited ?? null, ...omit(row, LISTS) }, ...inner] : inner;
}

/** As hexadecimal, also where it is written in base64. */
function readId(...values: Value[]): string | undefined {
  const id = firstText(...values)?.replace(/^0x/, "");
  return id?.endsWith("=") ? Buffer.from(id, "base64").toString("hex") : id;
}

const contextOf = (span: JsonObject, key: string): Value =>
  span[`context.${key}`] ?? objectOf(span.context)[key];
const traceIdOf = (span: JsonObject): string | undefined =>
  readId(span.traceId, contextOf(span, "trace_id"), span.trace_id);
const spanIdOf = (span: JsonObject): string | undefined =>
  readId(span.spanId, span.span_id, contextOf(span, "span_id"));

function attributesOf(span: JsonObject): JsonObject {
  return readAttributes(span.span_attributes ?? attribute(span, "attributes"));
}

function openInferenceKind(span: JsonObject, attributes: JsonObject): string | undefined {
  const own = /^(?:LLM|TOOL|AGENT|CHAIN|RETRIEVER)$/.test(asText(span.span_kind)) ? span.span_kind : null;
  return firstText(attribute(attributes, "openinference.span.kind"), own)?.toUpperCase();
}

function toSpan(span: JsonObject): Span {
  const attributes = attributesOf(span);
  const name = firstText(span.name, span.span_name) ?? "";
  const kind = openInferenceKind(span, attributes);
  const status = objectOf(span.status);
  const failed = /^2$|error/i.test(asText(status.code ?? status.status_code ?? span.status_code));
  const start = readTime(
    span.startTimeUnixNano ??
      span.start_time_unix_nano ??
      span.start_time ??
      span.startTime ??
      span.timestamp,
  );
  return {
    id: spanIdOf(span),
    parentId: readId(span.parentSpanId, span.parent_span_id, span.parent_id),
    start,
    end: readTime(span.endTimeUnixNano ?? span.end_time_unix_nano ?? span.end_time ?? span.endTime) || start,
    error: failed
      ? (firstText(status.message, status.description, span.status_message) ?? "It failed.")
      : undefined,
    ...(kind
      ? readOpenInference(kind, name, attributes)
      : readGenAi(name, attributes, objectsOf(span.events ?? span.span_events))),
  };
}
