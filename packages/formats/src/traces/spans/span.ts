import { firstText, type Value } from "../loose-json.ts";

/** A span, observation or run, whichever tool recorded it. */
export interface Span {
  id: string | undefined;
  parentId: string | undefined;
  /** Only compared within a trace, so the unit does not matter. */
  start: number;
  end: number;
  kind: "model" | "tool" | "other";
  /** Of a tool span, the tool's. */
  name: string;
  /** The agent that it and the spans within it belong to. */
  agent?: string;
  /** In the framework's own dialect. */
  input: Value;
  output: Value;
  callId?: string;
  /** Why it failed. */
  error?: string;
  tools?: Value;
}

export type SpanContent = Omit<Span, "id" | "parentId" | "start" | "end" | "error">;

/** A double rounds nanoseconds to a quarter of a microsecond, which keeps their order. */
export function readTime(value: Value): number {
  if (Array.isArray(value)) return Number(value[0]) * 1e9 + Number(value[1]);
  const text = firstText(value) ?? "";
  if (!text.includes("-")) return Number(text) || 0;
  // `Date` drops what is finer than a millisecond, and takes a time with no zone as local.
  const [, whole, fraction = "0", zone] = /^(.*?)(\.\d+)?(Z|[+-]\d\d:?\d\d)?$/.exec(text) ?? [];
  return (Date.parse(`${whole?.replace(" ", "T")}${zone ?? "Z"}`) + Number(fraction) * 1000) * 1e6 || 0;
}

/** A trace's spans in the order in which they started, with the way to each one's ancestors. */
export class SpanTree {
  readonly spans: Span[];
  private readonly byId: Map<string | undefined, Span>;

  constructor(spans: Span[]) {
    const distinct = [...new Map(spans.map((span) => [span.id ?? span, span])).values()];
    this.byId = new Map(distinct.filter((span) => span.id).map((span) => [span.id, span]));
    this.spans = distinct.sort(
      (a, b) => a.start - b.start || this.ancestors(a).length - this.ancestors(b).length,
    );
  }

  /** The nearest first. */
  ancestors(span: Span): Span[] {
    const found = new Set([span]);
    for (
      let next = this.byId.get(span.parentId);
      next && !found.has(next);
      next = this.byId.get(next.parentId)
    )
      found.add(next);
    return [...found].slice(1);
  }
}
