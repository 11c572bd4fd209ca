import type { ToolCall, ToolResult } from "@stepmark/core";
import type { ReactElement } from "react";
import { FoldedOutput } from "./fold.tsx";
import { readableJson } from "./readable-json.ts";

interface Shown {
  raw?: boolean;
  unfolded?: boolean;
}

/** A call beside its results. The arguments are what is judged, so they are never folded. */
export function ToolCallView({
  call,
  results,
  raw,
  unfolded,
}: Shown & { call: ToolCall; results: ToolResult[] }): ReactElement {
  const written = raw ? call.arguments : readableJson(call.arguments);
  return (
    <div className="tool-call">
      <div className="tool-part">
        <p className="tool-title">
          Call <code>{call.name}</code>
        </p>
        <pre dir="auto">{written}</pre>
      </div>
      <div className="tool-results">
        {results.map((result, position) => (
          <ToolResultView key={position} {...{ result, raw, unfolded }} />
        ))}
        {results.length === 0 && <p className="tool-part muted small">No result was recorded</p>}
      </div>
    </div>
  );
}

export function ToolResultView({ result, raw, unfolded }: Shown & { result: ToolResult }): ReactElement {
  return (
    <div className="tool-part">
      <p className="tool-title">
        {result.isError ? "Result: the tool reported an error" : "Result"}
        {result.text === "" && " (empty)"}
      </p>
      <FoldedOutput text={raw ? result.text : readableJson(result.text)} unfolded={unfolded} />
    </div>
  );
}
